"""Search strategies, one a file: each chooses which points of a space to measure next."""
