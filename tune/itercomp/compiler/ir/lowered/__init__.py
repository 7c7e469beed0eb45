"""The lowered IR: typed loops, vectors and memory, between a schedule and its C."""
