"""Turns a function and a point into C. It knows nothing of builds, caches or clocks."""
