"""Machines, and running programs on them."""
