cmake_minimum_required(VERSION 3.25)
project(mxm Fortran)

find_package(itercomp REQUIRED)

add_executable(multiply main.f90 mxm.F90 kinds.f90)
itercomp_tune(mxm ARGS n=256 PARAMS TILE=1..100 UNROLL=1..20 SPACE params flags)
