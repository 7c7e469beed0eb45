"""Loop transformations, one a file, and the check of their legality."""
