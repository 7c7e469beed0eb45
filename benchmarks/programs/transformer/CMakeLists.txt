cmake_minimum_required(VERSION 3.25)
project(transformer C)

add_library(model STATIC quant.c ops.c model.c)
target_link_libraries(model PUBLIC m)
add_executable(generate main.c)
target_link_libraries(generate PRIVATE model)

find_package(itercomp REQUIRED)
itercomp_tune_program(generate RUN "--prompt 320 --tokens 128")
