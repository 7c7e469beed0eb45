cmake_minimum_required(VERSION 3.25)
project(solver C)

add_library(sparse STATIC csr.c vector.c cg.c)
target_link_libraries(sparse PUBLIC m)
add_executable(heat main.c assemble.c)
target_link_libraries(heat PRIVATE sparse)

set(STEPS 3 CACHE STRING "How many time steps to solve")
find_package(itercomp REQUIRED)
itercomp_tune_program(heat RUN "36 ${STEPS}")
