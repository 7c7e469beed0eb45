"""An autotuner for C that lives in the build. No Python name in this package is public."""

__version__ = "0.1.0"
