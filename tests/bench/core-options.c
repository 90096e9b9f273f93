/* Measures one native build of the core through its public API. Prints the fastest time of each
 * operation in milliseconds, its deepest stack in bytes, and the size of each object, as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "anonattest/epid/issuer.h"
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"

enum { SAMPLES = 30, SIGNATURE_BYTES = 360, PAINTED_BYTES = 1 << 18, PAINT = 0xA5 };

static const anonattest_bytes MESSAGE = {(const uint8_t *)"message", 7};
static uint8_t entropy[ANONATTEST_ENTROPY_BYTES] = {1};
static uint8_t signature[SIGNATURE_BYTES];
static anonattest_epid_signer signer;
static anonattest_epid_verifier verifier;

static void require(anonattest_result result) {
  if (result != ANONATTEST_OK) {
    (void)fprintf(stderr, "the core returned %#x\n", (unsigned)result);
    abort();
  }
}

static void *allocate(size_t size) {
  const size_t units = (size + ANONATTEST_ALIGNMENT - 1) / ANONATTEST_ALIGNMENT;
  return aligned_alloc(ANONATTEST_ALIGNMENT, units * ANONATTEST_ALIGNMENT);
}

static void sign(void) {
  entropy[1]++;
  require(anonattest_epid_sign(signature, sizeof signature, &signer, MESSAGE, entropy));
}

static void verify(void) {
  const anonattest_bytes bytes = {signature, sizeof signature};
  require(anonattest_epid_verify(NULL, &verifier, bytes, MESSAGE));
}

/* Paints the stack below the caller, and returns how much of the last coat was gone. */
static __attribute__((noinline)) size_t repaint_stack(void) {
  uint8_t area[PAINTED_BYTES];
  __asm__ volatile("" : : "r"(area) : "memory"); /* its contents are what calls left there */
  size_t untouched = 0;
  while (untouched < sizeof area && area[untouched] == PAINT) {
    untouched++;
  }
  for (size_t i = 0; i < sizeof area; i++) {
    area[i] = PAINT;
  }
  __asm__ volatile("" : : "r"(area) : "memory");
  return sizeof area - untouched;
}

static double now(void) {
  struct timespec time;
  (void)timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void measure(const char *name, void (*operation)(void)) {
  double fastest = 1e9;
  for (int i = 0; i < SAMPLES; i++) {
    const double start = now();
    operation();
    const double time = now() - start;
    fastest = time < fastest ? time : fastest;
  }
  (void)repaint_stack();
  operation();
  const size_t stack = repaint_stack();
  printf("\"%s\": %f, \"%sStack\": %zu, ", name, fastest, name, stack);
}

int main(void) {
  const uint8_t gid[ANONATTEST_EPID_GID_BYTES] = {0};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  const size_t group_size = anonattest_epid_group_size();
  const size_t issuer_size = anonattest_epid_issuer_size();
  const size_t member_size = anonattest_epid_member_size();
  anonattest_epid_group *group = allocate(group_size);
  anonattest_epid_issuer *issuer = allocate(issuer_size);
  signer.member = allocate(member_size);
  verifier.group = group;

  require(anonattest_epid_group_create(file, issuer_key, gid, entropy));
  require(anonattest_epid_group_load(group, group_size, (anonattest_bytes){file, sizeof file}, 0));
  require(anonattest_epid_issuer_load(issuer, issuer_size, group,
                                      (anonattest_bytes){issuer_key, sizeof issuer_key}));
  require(anonattest_epid_issue_key(key, issuer, false, entropy));
  require(anonattest_epid_member_load(signer.member, member_size, group,
                                      (anonattest_bytes){key, sizeof key}, NULL));
  free(issuer);

  printf("{");
  measure("sign", sign);
  measure("verify", verify);
  printf("\"group\": %zu, \"member\": %zu}\n", group_size, member_size);
  return 0;
}
