"""What the user asks for one kernel: keywords, the spec file and settings."""
