"""Whether a variant is right, and nowhere slower."""
