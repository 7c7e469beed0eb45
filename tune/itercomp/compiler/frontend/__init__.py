"""C to IR."""
