/* The linker sends board_start here on QEMU's virt, which has none of the board's devices. The
 * meter needs only the processor's counter and semihosting. */
void start_nothing(void) __asm__("__wrap_board_start");

void start_nothing(void) {
}
