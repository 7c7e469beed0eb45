"""The intermediate representations, as plain data."""
