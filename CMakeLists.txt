cmake_minimum_required(VERSION 3.25...4.0)
if(NOT SKBUILD)
  message(FATAL_ERROR "This file is run by pip: install itercomp with `pip install .`")
endif()
project(itercomp VERSION ${SKBUILD_PROJECT_VERSION} LANGUAGES C)

# ctypes loads the cache simulator, so it needs no Python headers, and has one name everywhere.
set(engine tune/itercomp/compiler/model/simulation/engine)
add_library(simulator MODULE
  ${engine}/history.c ${engine}/motion.c ${engine}/sample.c ${engine}/simulate.c ${engine}/walk.c)
set_target_properties(simulator PROPERTIES
  C_STANDARD 11 PREFIX lib SUFFIX .so WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(UNIX)
  target_link_libraries(simulator PRIVATE m)
endif()
install(TARGETS simulator LIBRARY DESTINATION itercomp)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(itercompConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# CMake finds the first copy through the environment's bin on PATH. scikit-build-core finds the
# second through the cmake.prefix entry point, and `itercomp --cmake-dir` prints it.
foreach(destination IN ITEMS "${SKBUILD_DATA_DIR}/share/cmake/itercomp" itercomp/cmake)
  install(DIRECTORY cmake_modules/ DESTINATION "${destination}")
  install(FILES "${PROJECT_BINARY_DIR}/itercompConfigVersion.cmake" DESTINATION "${destination}")
endforeach()

# The kernels of `itercomp study selection` and `itercomp train`.
install(DIRECTORY kernels/selection kernels/corpus DESTINATION itercomp/kernels)
