/* Nothing that this signs leaves the device, so the policy does not apply. */
#include "anonattest/daa/host.h"
#include "anonattest/daa/verifier.h"
#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "reply.h"
#include "request.h"

static const uint8_t PAYLOAD[64] = {0};
static const uint8_t BASENAME[] = {'b', 'e', 'n', 'c', 'h'};
static const uint8_t BLINDING[ANONATTEST_DAA_SCALAR_BYTES] = {1};

static device_result time_signing(const anonattest_daa_message *message, uint8_t *entropy) {
  TRY(generator_draw(entropy));
  const stored_daa *daa = &store_record()->daa;
  uint8_t *buffer = request_spare_memory();
  if (SCHEME_IS(store_record()->scheme, FOR_DAA_MEMBER)) {
    TIME(anonattest_daa_sign(buffer, daa->membership, daa->credential, message, entropy));
  } else {
    TIME(anonattest_daa_signer_prove(buffer, daa->membership, BLINDING, message, entropy));
  }
  return ANONATTEST_OK;
}

static device_result measure(const fields *given, uint8_t *entropy) {
  (void)given;
  const anonattest_daa_message plain = {.payload = BYTES_OF(PAYLOAD)};
  const anonattest_daa_message named = {.payload = plain.payload, .basename = BYTES_OF(BASENAME)};
  TRY(time_signing(&named, entropy));
  TRY(time_signing(&plain, entropy));
  if (SCHEME_IS(store_record()->scheme, FOR_DAA_MEMBER)) {
    TRY(generator_draw(entropy));
    TRY(daa_group_load_stored());
    const anonattest_daa_verifier verifier = {.group = loaded_daa_group()};
    const anonattest_daa_claim claim = {{request_spare_memory(), ANONATTEST_DAA_SIGNATURE_BYTES},
                                        plain};
    TIME(anonattest_daa_verify(NULL, &verifier, &claim, entropy));
  } else {
    reply_u64(0);
  }
  return ANONATTEST_OK;
}

device_result run_daa_benchmark(const fields *given) {
  return run_wiping_entropy(measure, given);
}
