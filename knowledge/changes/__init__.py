"""Sums up how a run was set up, and says what differs from a run that succeeded."""
