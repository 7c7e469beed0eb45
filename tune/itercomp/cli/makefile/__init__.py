"""The commands that itercomp.mk runs. The files that pass between the two are not public."""
