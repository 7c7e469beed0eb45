cmake_minimum_required(VERSION 3.25)
project(imaging C)

add_library(imaging SHARED src/image.c src/colour.c src/filter.c src/resize.c)
target_include_directories(imaging PUBLIC include)
target_link_libraries(imaging PRIVATE m)
add_executable(develop main.c)
target_link_libraries(develop PRIVATE imaging)

find_package(itercomp REQUIRED)
itercomp_tune_program(develop RUN "1600 1200 4 preview.ppm" OUTPUT_FILES preview.ppm)
