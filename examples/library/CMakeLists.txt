# A library that is tuned where it is installed, and builds without itercomp too.
cmake_minimum_required(VERSION 3.16...4.0)
project(pairwise VERSION 1.0 LANGUAGES C)
include(GNUInstallDirs)
include(cmake/itercomp.cmake)

add_library(pairwise src/distances.c)
add_library(pairwise::pairwise ALIAS pairwise)
target_include_directories(pairwise PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
itercomp_tune(squared_distances ARGS count=300 dimensions=64 ISA host)

install(TARGETS pairwise EXPORT pairwise)
install(FILES include/pairwise.h TYPE INCLUDE)
install(EXPORT pairwise NAMESPACE pairwise:: FILE pairwiseConfig.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pairwise)
