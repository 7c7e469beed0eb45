"""Tries variants of a kernel, and picks the winner."""
