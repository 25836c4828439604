"""Finds and reads the files that a batch job's ranks wrote apart from its log."""
