"""The stages of tuning, in order."""
