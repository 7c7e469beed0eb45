"""Passes over the lowered IR, one a file. `compiler/driver.py` has their order."""
