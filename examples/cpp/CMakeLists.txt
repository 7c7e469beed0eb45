cmake_minimum_required(VERSION 3.25)
project(pictures CXX)

find_package(itercomp REQUIRED)

add_executable(pictures main.cpp image.cpp blur.cpp)
target_compile_features(pictures PRIVATE cxx_std_17)

# A member function: its macro is tuned, under a driver.
itercomp_tune(rotated DRIVER rotated_driver.cpp ARGS side=1024 PARAMS BLOCK=4..64:*2)
# C-style loops with simple arguments: they are rewritten, and need no driver.
itercomp_tune(blur_columns ARGS width=512 height=512)
