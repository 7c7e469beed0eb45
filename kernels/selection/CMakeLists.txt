cmake_minimum_required(VERSION 3.25)
project(itercomp_selection LANGUAGES C)

find_package(itercomp REQUIRED)

set(KERNELS "" CACHE STRING "The kernels to tune, such as mxm_ijk;fir. Empty for all")
set(STRATEGY post-sim2 CACHE STRING "How to search")
set(BUDGET 20 CACHE STRING "Executions for each kernel")

# `itercomp study selection` reads the same list.
file(READ kernels.json catalogue)
if(NOT KERNELS)
  string(JSON count LENGTH "${catalogue}")
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON kernel MEMBER "${catalogue}" ${index})
    list(APPEND KERNELS ${kernel})
  endforeach()
endif()

add_library(selection STATIC dct2.c fdct.c fir.c mxm.c mxv.c)
target_compile_options(selection PRIVATE -O3 -march=native)

foreach(kernel IN LISTS KERNELS)
  string(JSON size GET "${catalogue}" ${kernel} size)
  itercomp_tune(${kernel} ARGS n=${size} SPACE tile-unroll STRATEGY ${STRATEGY} BUDGET ${BUDGET})
endforeach()
