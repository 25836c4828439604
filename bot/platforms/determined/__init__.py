"""Determined (HPE Machine Learning Development Environment)."""
