"""The commands that cmake_modules/ runs. The files that pass between the two are not public."""
