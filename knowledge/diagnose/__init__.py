"""Finds the errors in a job's last run, chooses the cause, and words the answer."""
