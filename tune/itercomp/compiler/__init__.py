"""Turns a function and a point into C. It knows nothing of builds or caches.

`driver.py` lists the passes. The tuner imports only these modules, and `lint-imports` holds that:

    source, function, arguments, calls     a file, a function in it, its sizes, and what a call does
    options, spaces, rewrites              the way from a point to C, and into the user's file
    explain, dump, features                what the compiler sees, for users and for the predictors
"""
