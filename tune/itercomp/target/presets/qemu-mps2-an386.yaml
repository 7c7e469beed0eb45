cpu: Cortex-M4 in QEMU
run: >-
  qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -nic none
  -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out
  -icount shift=7,sleep=off -kernel {elf}
timeout: 10
clock: 25000000
# With shift=7 an instruction takes 128 ns, and a tick of this timer takes 40.
timer: {hz: 25000000, ticks_per_instruction: 3.2}
sources: [mps2_startup.c, mps2_timer.c]
linker_script: mps2.ld
memory: {ram: 4M}
