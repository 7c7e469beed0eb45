cmake_minimum_required(VERSION 3.25)
project(network C)

find_package(itercomp REQUIRED)

add_library(matrix matrix.c)
add_executable(network network.c)
target_link_libraries(network PRIVATE matrix)

itercomp_tune(apply DRIVER apply_driver.c)
