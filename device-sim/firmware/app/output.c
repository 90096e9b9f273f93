#include "output.h"

#include "frames.h"

void send_output(void *context, anonattest_bytes piece) {
  output *sent = context;
  const uint64_t start = board_ticks();
  for (size_t done = 0; done < piece.size; done += PART_BYTES) {
    const anonattest_bytes part = {piece.data + done, smaller(piece.size - done, PART_BYTES)};
    uint8_t offset[sizeof(uint32_t)];
    store_u32(offset, sent->size);
    frame_send(FRAME_OUTPUT, INPUTS(BYTES_OF(offset), part));
    sent->size += (uint32_t)part.size;
  }
  sent->ticks += board_ticks() - start;
}
