# find_package(itercomp) defines itercomp_tune() and itercomp_tune_program().
# See docs/reference/cmake.md.

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(itercomp_FOUND FALSE)
  set(itercomp_NOT_FOUND_MESSAGE "itercomp needs CMake 3.25 or later; this is ${CMAKE_VERSION}.")
  return()
endif()
cmake_policy(VERSION 3.25...4.0)

# The tuner that was installed with these files comes first, since another may be on PATH. They
# are in <prefix>/share/cmake/itercomp, or in <prefix>/lib/python3.x/site-packages/itercomp/cmake.
# A toolchain file may confine searches to its sysroot, but the tuner runs on this machine.
unset(_itercomp_program)
find_program(_itercomp_program itercomp NO_CACHE NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../.." "${CMAKE_CURRENT_LIST_DIR}/../../../.."
        "${CMAKE_CURRENT_LIST_DIR}/../../../../.."
  PATH_SUFFIXES bin Scripts
  PATHS ENV PATH)
if(NOT _itercomp_program)
  set(itercomp_FOUND FALSE)
  set(itercomp_NOT_FOUND_MESSAGE
    "The itercomp command is missing. Install itercomp again, or put its folder on PATH.")
  return()
endif()
set_property(GLOBAL PROPERTY _ITERCOMP_PROGRAM "${_itercomp_program}")

foreach(_itercomp_module IN ITEMS Json Files Targets Probe Properties Swap Watch Apply Link Call
    Tune)
  include("${CMAKE_CURRENT_LIST_DIR}/Itercomp${_itercomp_module}.cmake")
endforeach()
