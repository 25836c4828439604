"""Reads flight recorder dumps and the stacks that py-spy prints, and finds the odd rank in them."""
