#include "settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void refuse_setting(const char *name, const char *reason) {
  (void)fprintf(stderr, "%s: %s\n", name, reason);
  exit(EXIT_BAD_SETTING);
}

uint32_t setting_number(const char *name, uint32_t fallback) {
  const char *text = getenv(name);
  if (text == NULL) {
    return fallback;
  }
  char *end = NULL;
  const unsigned long long value = strtoull(text, &end, 10);
  if (end == text || *end != '\0' || value > UINT32_MAX) {
    refuse_setting(name, "give a decimal number below 2^32");
  }
  return (uint32_t)value;
}

unsigned setting_choice(const char *name, const char *const *choices) {
  const char *text = getenv(name);
  for (unsigned i = 0; choices[i] != NULL; i++) {
    if (text == NULL || strcmp(text, choices[i]) == 0) {
      return i;
    }
  }
  refuse_setting(name, "give one of the values in boards/native/settings.h");
}

uint64_t seeded_random(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  return z ^ z >> 31;
}
