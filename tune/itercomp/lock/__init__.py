"""Winners that a project commits: their format, reading them, and writing them."""
