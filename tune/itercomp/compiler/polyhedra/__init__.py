"""Integer sets, through isl."""
