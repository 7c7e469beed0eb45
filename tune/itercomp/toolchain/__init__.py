"""Compilers, compile commands and ninja."""
