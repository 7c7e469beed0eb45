cmake_minimum_required(VERSION 3.25)
project(codec C)

add_library(codec STATIC filterbank.c mdct.c quantize.c codec.c)
target_link_libraries(codec PUBLIC m)
add_executable(round_trip main.c)
target_link_libraries(round_trip PRIVATE codec)

set(SECONDS 100 CACHE STRING "How much sound to encode")
find_package(itercomp REQUIRED)
itercomp_tune_program(round_trip RUN "${SECONDS} sound.bit" OUTPUT_FILES sound.bit)
