/* An EPID or DAA member on a UART. docs/device-protocol.md describes what it does. */
#include "reply.h"
#include "request.h"
#include "store.h"

/* All work and all wiping come before the answer: the host's next byte may follow it at once. */
static void serve_frame(void) {
  const frame part = frame_receive();
  device_result result = ANONATTEST_OK;
  reply_clear();
  const bool ended = request_take_part(&result, &part);
  frame_wipe();
  if (!ended) {
    frame_send(FRAME_MORE, NULL, 0);
    return;
  }
  board_wipe_stack();
  uint8_t code[2];
  store_u16(code, result);
  frame_send(FRAME_RESULT, INPUTS(BYTES_OF(code), reply_contents()));
}

int main(void) {
  store_open(); /* finishes an interrupted erasure, even if no request ever comes */
  for (;;) {
    serve_frame();
  }
}
