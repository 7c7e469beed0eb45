"""Building, verifying and timing variants."""
