"""What a kernel does: loop nests, dependences, extents and cache models."""
