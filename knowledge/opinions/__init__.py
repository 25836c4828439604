"""Decides what a language model is sent, and whether to believe its reply. It calls nothing."""
