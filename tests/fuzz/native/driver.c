/* Joins a target to libFuzzer. A run ends after libFuzzer's -runs, or after FUZZ_CPU_SECONDS, and
 * then prints its figures as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "target.h"

#define MAX_OUTCOMES 1024

static struct {
  const char *step;
  unsigned outcome;
  unsigned long count;
} outcomes[MAX_OUTCOMES];
static size_t outcome_count;
static unsigned long executions;
static double allowed_seconds; /* 0 for no limit */

void tally(const char *step, unsigned outcome) {
  size_t i = 0;
  while (i < outcome_count && (outcomes[i].step != step || outcomes[i].outcome != outcome)) {
    i++;
  }
  EXPECT(i < MAX_OUTCOMES);
  outcome_count += i == outcome_count;
  outcomes[i].step = step;
  outcomes[i].outcome = outcome;
  outcomes[i].count++;
}

static double cpu_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static void print_figures(void) {
  (void)printf("{\"executions\": %lu, \"seconds\": %.1f, \"outcomes\": [", executions,
               cpu_seconds());
  for (size_t i = 0; i < outcome_count; i++) {
    (void)printf("%s[\"%s\", \"%03X\", %lu]", i > 0 ? ", " : "", outcomes[i].step,
                 outcomes[i].outcome, outcomes[i].count);
  }
  (void)puts("]}");
  (void)fflush(stdout);
}

/* What target_start() allocates is never freed, and the code under test has no heap. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
const char *__asan_default_options(void) {
  return "detect_leaks=0:quarantine_size_mb=16";
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's prototype */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc;
  (void)argv;
  const char *limit = getenv("FUZZ_CPU_SECONDS");
  allowed_seconds = limit != NULL ? strtod(limit, NULL) : 0;
  target_start();
  keep_everything();
  outcome_count = 0; /* only what the fuzzer reaches counts */
  EXPECT(atexit(print_figures) == 0);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  start_afresh();
  target_run((anonattest_bytes){data, size});
  if (++executions % 64 == 0 && allowed_seconds > 0 && cpu_seconds() >= allowed_seconds) {
    print_figures();
    _Exit(EXIT_SUCCESS); /* to libFuzzer, exit() is a finding */
  }
  return 0;
}
