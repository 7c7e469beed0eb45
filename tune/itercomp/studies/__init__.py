"""Published experiments, repeated on this machine."""
