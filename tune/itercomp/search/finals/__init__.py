"""The finals: the fastest variants of a search are verified, and raced against the original."""
