cmake_minimum_required(VERSION 3.25)
project(checksum C)

find_package(itercomp REQUIRED)

add_executable(checksum main.c crc.c)
itercomp_tune(crc32 ARGS n=65536 PARAMS METHOD=bitwise,nibbles,bytes UNROLL=undefined,1..8:*2)
