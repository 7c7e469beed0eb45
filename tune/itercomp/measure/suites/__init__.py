"""The calls on which variants are timed and verified: one suite for each source of inputs."""
