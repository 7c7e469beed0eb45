"""The tuner's side of itercomp.mk. What passes between the two is not public."""
