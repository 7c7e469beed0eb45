"""The cache simulator: the lowered IR becomes a loop program, which the C in engine/ walks."""
