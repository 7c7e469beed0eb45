"""Tunes one kernel on the calls that a program makes: `itercomp_tune(f PROGRAM app)`."""
