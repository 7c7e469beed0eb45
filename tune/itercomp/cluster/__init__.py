"""Spreads tuning, training and studies over the workers of a Dask cluster."""
