/* Arm's MPS2 boards, with the images AN386 and AN500. */
MEMORY
{
    CODE (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw)  : ORIGIN = 0x20000000, LENGTH = 4M
}

ENTRY(Reset_Handler)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.* .rodata .rodata.*)
        . = ALIGN(4);
        __init_array_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        __init_array_end = .;
    } > CODE
    .ARM.exidx : { *(.ARM.exidx*) } > CODE

    /* QEMU loads each section where it runs, so nothing is copied, and a project's own sections
       need no rule. */
    .data : { *(.data .data.*) } > RAM
    .bss (NOLOAD) : ALIGN(4) {
        __bss_start__ = .;
        *(.bss .bss.* .noinit COMMON)
        . = ALIGN(4);
        __bss_end__ = .;
    } > RAM
    .heap (NOLOAD) : ALIGN(8) { end = .; } > RAM

    __stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
