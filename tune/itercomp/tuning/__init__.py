"""Decides what each kernel gets: a lock entry, a cached or new winner, or the original."""
