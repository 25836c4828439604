"""Cuts a log down to an excerpt, and parses that into lines and tracebacks."""
