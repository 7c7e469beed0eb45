cmake_minimum_required(VERSION 3.25)
project(stored C)
find_package(itercomp REQUIRED)

add_library(dsp dot.c)
target_compile_options(dsp PRIVATE -mcpu=cortex-m4 -mthumb -O2 -std=c99 -Wall)
target_compile_definitions(dsp PRIVATE SAMPLE=int UNUSED)
itercomp_tune(dot_rows ARGS n=16 BUDGET 1)
