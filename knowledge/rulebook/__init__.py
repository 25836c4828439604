"""Defines, validates, loads, compiles and tests rules."""
