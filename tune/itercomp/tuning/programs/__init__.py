"""Decides what each whole program gets: an entry of the lock, a cached record or a search."""
