"""Turns the bytes of a log into lines, tracebacks and progress."""
