# A Python extension that `pip install .` tunes for the machine.
cmake_minimum_required(VERSION 3.25...4.0)
project(correlate LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(itercomp REQUIRED)

python_add_library(correlate MODULE WITH_SOABI module.c slide.c)
itercomp_tune(slide ARGS count=8192 taps=128 ISA host)
install(TARGETS correlate DESTINATION .)
