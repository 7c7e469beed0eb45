"""Estimates of a schedule's cost: working set, cache misses and cycles."""
