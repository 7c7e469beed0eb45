"""Measures itercomp from outside: public interface only, with timing of its own."""
