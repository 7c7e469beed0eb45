"""Whole programs, each a CMake project, and the race of their builds."""
