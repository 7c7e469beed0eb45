cmake_minimum_required(VERSION 3.25)
project(tiny_calls C)

add_executable(match main.c distance.c)

find_package(itercomp REQUIRED)
itercomp_tune_program(match RUN 10000)
