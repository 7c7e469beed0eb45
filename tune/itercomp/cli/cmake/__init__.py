"""The tuner's side of cmake_modules/. What passes between the two is not public."""
