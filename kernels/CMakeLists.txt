cmake_minimum_required(VERSION 3.25)
project(itercomp_kernels LANGUAGES C)

find_package(itercomp REQUIRED)

add_executable(matmul_demo matmul_demo.c matmul.c)
itercomp_tune(matmul ARGS n=512)
