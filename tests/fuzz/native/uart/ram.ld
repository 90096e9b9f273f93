/* Gathers the application's variables, so that a reset can clear them as a board's does. */
SECTIONS {
  .firmware_ram : {
    firmware_ram_start = .;
    *libfirmware_app.a:*(.bss .bss.*)
    firmware_ram_end = .;
  }
} INSERT BEFORE .bss;
