/* The probe as a native program: requests on standard input, answers on standard output. */
#include <stdio.h>

#include "probe.h"

int main(void) {
  while (fgets(probe_line(), PROBE_LINE_BYTES, stdin) != NULL) {
    if (puts(probe_answer()) == EOF) {
      return 1;
    }
  }
  return 0;
}
