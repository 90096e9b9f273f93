/* The layout of every image. A board's memory.ld names the regions:
 *
 *   FLASH    holds the image
 *   CODE     is where code and constants are used: FLASH, or RAM apart from the region below
 *   RAM      must begin where the chip's RAM does, so that nothing lies under the stack
 *   STORAGE  is the flash that the application writes */

ENTRY(reset)

PHDRS {
  start PT_LOAD;
  text PT_LOAD;
  ram_code PT_LOAD;
  data PT_LOAD;
}

/* Each section fills a multiple of 16 bytes, so there is no gap between them in RAM or in flash. */
SECTIONS {
  .start : ALIGN(4) {
    KEEP(*(.boot_stage))
    vector_table = .;
    KEEP(*(.vectors))
    *(.start .start.*)
    . = ALIGN(16);
  } > FLASH :start

  .text : ALIGN(16) {
    text_start = .;
    *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(16);
    text_end = .;
  } > CODE AT > FLASH :text

  /* The stack takes all spare RAM, at the bottom: an overflow faults, and overwrites nothing. */
  .stack (NOLOAD) : {
    stack_limit = .;
    . += LENGTH(RAM) - SIZEOF(.ram_code) - SIZEOF(.data) - SIZEOF(.bss);
    stack_top = .;
  } > RAM :NONE

  .ram_code : ALIGN(16) {
    data_start = .;
    *(.ram_code .ram_code.*)
    . = ALIGN(16);
  } > RAM AT > FLASH :ram_code

  .data : ALIGN(16) {
    *(.data .data.* .sdata .sdata.*)
    . = ALIGN(16);
    data_end = .;
  } > RAM AT > FLASH :data

  .bss (NOLOAD) : ALIGN(16) {
    bss_start = .;
    *(.bss .bss.* .sbss .sbss.* COMMON)
    . = ALIGN(16);
    bss_end = .;
  } > RAM AT > RAM :NONE

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame* .note.*) }
}

text_image = LOADADDR(.text);
data_image = LOADADDR(.ram_code);
storage_start = ORIGIN(STORAGE);
storage_end = ORIGIN(STORAGE) + LENGTH(STORAGE);

ASSERT(stack_top - stack_limit >= stack_needed, "too little RAM is left for the stack")
ASSERT(ALIGNOF(.data) <= 16 && ALIGNOF(.bss) <= 16, "a variable asks for an alignment above 16")
