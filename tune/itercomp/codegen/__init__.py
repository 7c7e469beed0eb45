"""IR to C."""

# Part of the cache key. Raise it when a point of a space comes to mean other code.
GENERATOR_VERSION = 2
