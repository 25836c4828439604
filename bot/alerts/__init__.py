"""Turns a failure into one thread: it is confirmed, diagnosed, routed, grouped and announced."""
