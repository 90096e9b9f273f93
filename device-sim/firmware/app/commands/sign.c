#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "output.h"
#include "policy.h"
#include "reply.h"

/* The cheap refusals come before the key is loaded. */
static device_result prepare(anonattest_epid_signer *signer, uint8_t *entropy) {
  TRY(policy_check(&store_record()->terms.policy, signer->basename));
  TRY(generator_draw(entropy));
  return member_get(&signer->member);
}

static device_result presign(const fields *given, uint8_t *entropy) {
  anonattest_epid_signer signer = {.basename = field(given, FIELD_BASENAME)};
  TRY(prepare(&signer, entropy));
  const uint64_t start = board_ticks();
  TRY(presignature_make(&signer, entropy));
  reply_u64(board_ticks() - start);
  return ANONATTEST_OK;
}

static device_result sign(const fields *given, uint8_t *entropy) {
  const anonattest_bytes message = given->values[FIELD_MESSAGE];
  anonattest_epid_signer signer = {.basename = field(given, FIELD_BASENAME)};
  anonattest_epid_list view;
  TRY(sig_rl_in_force(&signer.sig_rl, &view));
  TRY(prepare(&signer, entropy));

  output sent = {0};
  const anonattest_sink sink = {send_output, &sent};
  anonattest_epid_presignature *presignature = presignature_held();
  const uint64_t start = board_ticks();
  anonattest_result result =
      anonattest_epid_sign_stream(&sink, presignature, &signer, message, entropy);
  if (result == ANONATTEST_PRESIGNATURE_MISMATCH) {
    presignature = NULL;
    result = anonattest_epid_sign_stream(&sink, NULL, &signer, message, entropy);
  }
  const uint64_t ticks = board_ticks() - start - sent.ticks;
  if (presignature != NULL) {
    presignature_discard();
  }
  TRY(result);
  reply_u64(ticks);
  reply_u32(sent.size);
  reply_u8(presignature != NULL);
  return ANONATTEST_OK;
}

device_result run_presign(const fields *given) {
  return run_wiping_entropy(presign, given);
}

device_result run_sign(const fields *given) {
  return run_wiping_entropy(sign, given);
}
