"""The lock, a folder of winners that a project commits: its format, reader and writer."""
