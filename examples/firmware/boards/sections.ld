/* For any Cortex-M. There is no heap: the stack has all the RAM that the variables leave. */
ENTRY(reset)
SECTIONS {
  .text : {
    LONG(ORIGIN(ram) + LENGTH(ram))
    KEEP(*(.vectors))
    *(.text* .rodata*)
    . = ALIGN(4);
    constructors_begin = .;
    KEEP(*(.init_array*))
    constructors_end = .;
  } > flash
  .ARM.exidx : { *(.ARM.exidx*) } > flash
  .data : ALIGN(4) {
    data_begin = .;
    *(.data*)
    . = ALIGN(4);
    data_end = .;
  } > ram AT > flash
  data_in_flash = LOADADDR(.data);
  .bss (NOLOAD) : ALIGN(4) {
    bss_begin = .;
    *(.bss* COMMON)
    . = ALIGN(4);
    bss_end = .;
  } > ram
}
