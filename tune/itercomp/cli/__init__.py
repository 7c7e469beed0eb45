"""The itercomp command."""
