"""The cache simulator: a schedule becomes a loop program, which the C in engine/ walks."""
