"""Decides whether a variant may win: it must be correct, and slower on no call that we try."""
