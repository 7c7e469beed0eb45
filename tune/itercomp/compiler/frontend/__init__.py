"""Reads a C or C++ function into the IR: preprocessing, parsing, inlining and SSA form."""
