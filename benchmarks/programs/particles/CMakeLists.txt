cmake_minimum_required(VERSION 3.25)
project(particles CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(Threads REQUIRED)

add_library(sph STATIC neighbours.cpp fluid.cpp)
target_link_libraries(sph PUBLIC Threads::Threads)
add_executable(dam_break main.cpp)
target_link_libraries(dam_break PRIVATE sph)

find_package(itercomp REQUIRED)
itercomp_tune_program(dam_break RUN "--side 20 --steps 100 --threads 2")
