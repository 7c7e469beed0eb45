"""Tunes a whole program: each hot function on its real calls, and then the whole."""
