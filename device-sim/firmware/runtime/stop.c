#include "cpu.h"
#include "runtime.h"

__attribute__((weak)) void runtime_stop(int status) {
  (void)status;
  for (;;) {
    wait_for_interrupt();
  }
}
