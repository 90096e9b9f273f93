/* Linked into the firmware, this takes the place of the UART, whose model costs QEMU a trip through
 * its main loop for every byte. The end of the input ends QEMU. */
#include "boards/qemu/semihosting.h"
#include "runtime.h"

/* The linker puts these in place of the board's. */
uint8_t piped_receive(void) __asm__("__wrap_board_receive");
void piped_send(uint8_t byte) __asm__("__wrap_board_send");

typedef struct {
  host_file file; /* 0 until it is opened */
  size_t size;
  uint8_t bytes[64];
} buffer;

static buffer input, output;

static host_file file_of(buffer *pipe, host_mode mode) {
  if (pipe->file == 0) {
    pipe->file = host_open(":tt", mode);
  }
  return pipe->file;
}

static void flush(void) {
  if (!host_write(file_of(&output, HOST_WRITE), output.bytes, output.size)) {
    runtime_stop(1);
  }
  output.size = 0;
}

void piped_send(uint8_t byte) {
  output.bytes[output.size++] = byte;
  if (output.size == sizeof output.bytes) {
    flush();
  }
}

uint8_t piped_receive(void) {
  static size_t taken;
  if (taken == input.size) {
    flush();
    taken = 0;
    input.size = host_read_some(file_of(&input, HOST_READ), input.bytes, sizeof input.bytes);
    if (input.size == 0) {
      runtime_stop(0);
    }
  }
  return input.bytes[taken++];
}
