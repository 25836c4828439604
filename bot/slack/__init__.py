"""Builds messages, sends them to Slack, and looks up people and channels there."""
