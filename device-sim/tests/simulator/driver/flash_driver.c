/* Calls the board's flash driver as the host asks, and sends back whether each call succeeded.
 * A request is an offset and a count of words, each in four bytes. A count of 0 erases. */
#include "board.h"

enum { MOST_WORDS = 256 };

static uint32_t receive_word(void) {
  uint32_t word = 0;
  for (int byte = 0; byte < 4; byte++) {
    word |= (uint32_t)board_receive() << 8 * byte;
  }
  return word;
}

int main(void) {
  uint32_t words[MOST_WORDS];
  for (uint32_t i = 0; i < MOST_WORDS; i++) {
    words[i] = i;
  }
  for (;;) {
    const uint32_t offset = receive_word();
    const uint32_t count = receive_word();
    board_send(count == 0 ? board_flash_erase(offset) : board_flash_program(offset, words, count));
  }
}
