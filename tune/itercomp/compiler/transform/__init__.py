"""Rewrites of a schedule, and their legality."""
