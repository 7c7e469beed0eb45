"""What varies."""
