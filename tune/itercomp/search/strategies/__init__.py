"""Searches over a space, one a file."""
