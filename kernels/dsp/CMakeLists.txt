cmake_minimum_required(VERSION 3.25)
project(itercomp_dsp LANGUAGES C)

find_package(itercomp REQUIRED)

# Each kernel may take a minute, so -DKERNELS="fir_f32;matmul_walk" picks some.
if(NOT KERNELS)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
  list(TRANSFORM sources REPLACE "\\.c$" "" OUTPUT_VARIABLE KERNELS)
endif()

foreach(kernel IN LISTS KERNELS)
  add_library(${kernel} SHARED ${kernel}.c)
  target_link_libraries(${kernel} PRIVATE m)
  set(driver)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/drivers/${kernel}.c")
    set(driver DRIVER drivers/${kernel}.c)
  endif()
  itercomp_tune(${kernel} TARGET ${kernel} ${driver})
endforeach()
