"""`itercomp cc`: stands in front of the compiler in a build that knows nothing of itercomp."""
