"""Turns a schedule into the lowered IR."""
