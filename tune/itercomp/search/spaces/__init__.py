"""What a search can vary: loops, the user's macros, and compiler flags."""
