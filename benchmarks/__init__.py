"""Measures itercomp from outside: public interface only, with timing of its own."""

import os

# numpy asks for huge pages for large arrays, and a C program's malloc does not.
os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
