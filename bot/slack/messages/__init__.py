"""Builds the text and the blocks of each kind of message from plain data."""
