"""The per-machine cache."""
