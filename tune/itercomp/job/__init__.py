"""One kernel in one compilation: its flags, its sources and its cache key."""
