"""What a kernel does: its loop nests, their dependences, and the extents of its arrays."""
