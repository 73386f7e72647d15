ENTRY(_start)
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
SECTIONS {
    . = __origin;
    .text : {
        *(.text.init .text.boot .text.entry .text.start .init)
        *(.text .text.*)
    } :code
    PROVIDE(etext = .);
    .rodata : { *(.rodata .rodata.*) }

    . = ALIGN(0x1000);
    .data : { *(.data .data.*) } :data
    .tables : ALIGN(8) {
        PROVIDE(__preinit_array_start = .);
        *(.preinit_array)
        PROVIDE(__preinit_array_end = .);
        PROVIDE(__init_array_start = .);
        *(SORT_BY_INIT_PRIORITY(.init_array.*)) *(.init_array)
        PROVIDE(__init_array_end = .);
        PROVIDE(__fini_array_start = .);
        *(SORT_BY_INIT_PRIORITY(.fini_array.*)) *(.fini_array)
        PROVIDE(__fini_array_end = .);
    }
    .sdata : {
        /* The linker reaches data through gp only if the program names this, and so sets gp. */
        PROVIDE(__global_pointer$ = . + 0x800);
        *(.srodata .srodata.* .sdata .sdata.*)
    }
    PROVIDE(_edata = .);
    .bss : ALIGN(8) {
        PROVIDE(__bss_start = .);
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        PROVIDE(__bss_end = .);
    }
    PROVIDE(_end = .);
    PROVIDE(end = .);
}
