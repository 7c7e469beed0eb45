cmake_minimum_required(VERSION 3.25)
project(firmware C)
find_package(itercomp REQUIRED NO_CMAKE_FIND_ROOT_PATH)

add_executable(firmware src/main.c src/fir.c src/matmul.c board/board.c board/startup.c)
set_target_properties(firmware PROPERTIES
  SUFFIX .elf C_STANDARD 99 LINK_DEPENDS "${PROJECT_SOURCE_DIR}/board/firmware.ld")
target_include_directories(firmware PRIVATE board)
target_compile_options(firmware PRIVATE
  -O2 -ffunction-sections -fdata-sections -Wall -Wextra -Wpedantic -Werror)
target_link_options(firmware PRIVATE
  -nostdlib -Wl,--gc-sections "-T${PROJECT_SOURCE_DIR}/board/firmware.ld")
target_link_libraries(firmware PRIVATE gcc)

itercomp_tune(fir_q15 ARGS n=256 taps=32 MAX_CODE_SIZE 2048)
itercomp_tune(matmul_f32 ARGS n=32 MAX_CODE_SIZE 2048)

add_custom_command(TARGET firmware POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" -O binary "$<TARGET_FILE:firmware>" firmware.bin
  BYPRODUCTS firmware.bin VERBATIM)

add_custom_target(run
  COMMAND qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -nic none
          -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out
          -icount shift=7,sleep=off -kernel "$<TARGET_FILE:firmware>"
  USES_TERMINAL VERBATIM)
