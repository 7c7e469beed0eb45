cmake_minimum_required(VERSION 3.25)
project(itercomp_corpus LANGUAGES C)

find_package(itercomp REQUIRED)

# Each kernel may take a minute, so -DKERNELS="lu;fir" picks some.
if(NOT KERNELS)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
  list(TRANSFORM sources REPLACE "\\.c$" "" OUTPUT_VARIABLE KERNELS)
endif()

foreach(kernel IN LISTS KERNELS)
  add_library(${kernel} SHARED ${kernel}.c)
  target_link_libraries(${kernel} PRIVATE m)
  itercomp_tune(${kernel} TARGET ${kernel})
endforeach()
