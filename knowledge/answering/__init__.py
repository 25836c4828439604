"""Turns the chosen error into the words and quotes of a diagnosis."""
