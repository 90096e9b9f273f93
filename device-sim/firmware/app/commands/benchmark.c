#include "anonattest/epid/verifier.h"
#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "reply.h"
#include "request.h"

static const uint8_t MESSAGE[64] = {0};

static device_result measure(const fields *given, uint8_t *entropy) {
  (void)given;
  anonattest_epid_signer signer = {0};
  TRY(generator_draw(entropy));
  TRY(member_get(&signer.member));
  uint8_t *buffer = request_spare_memory();
  const anonattest_bytes signature = {buffer, anonattest_epid_signature_size(&signer)};
  TIME(anonattest_epid_sign(buffer, FIRMWARE_REQUEST_BYTES, &signer, BYTES_OF(MESSAGE), entropy));

  TRY(generator_draw(entropy));
  TIME(presignature_make(&signer, entropy));
  TRY(generator_draw(entropy));
  TIME(anonattest_epid_sign_presigned(buffer, FIRMWARE_REQUEST_BYTES, presignature_held(), &signer,
                                      BYTES_OF(MESSAGE), entropy));

  TRY(group_load_stored());
  const anonattest_epid_verifier verifier = {.group = loaded_group()};
  TIME(anonattest_epid_verify(NULL, &verifier, signature, BYTES_OF(MESSAGE)));
  return ANONATTEST_OK;
}

device_result run_benchmark(const fields *given) {
  const device_result result = run_wiping_entropy(measure, given);
  presignature_discard();
  return result;
}
