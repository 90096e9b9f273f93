/* Makes the multiplications of the host's script, and sends the cost and the result of each. One is
 * a curve's number, a point and a scalar, the last two as yardsticks.h has them. */
#include "yardsticks.h"

#include "meter.h"
#include "runtime.h"
#include "script.h"

/* scripts/report/yardsticks.mjs names them in this order. */
static yardstick *const CURVES[] = {measured_secp256r1_mul, measured_ed25519_mul,
                                    measured_c1665_mul};

int main(void) {
  meter_open();
  script_open();
  while (!script_has_ended()) {
    yardstick *const multiply = CURVES[take().data[0]];
    const anonattest_bytes point = take();
    const uint32_t *k = (const uint32_t *)take().data;
    uint32_t xy[16];
    memcpy(xy, point.data, point.size);
    METER(multiply(xy, k));
    meter_send(ANONATTEST_OK, xy, point.size);
  }
  return 0;
}
