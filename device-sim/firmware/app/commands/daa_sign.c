#include "anonattest/daa/host.h"
#include "commands/commands.h"
#include "generator.h"
#include "output.h"
#include "policy.h"
#include "reply.h"
#include "store.h"

/* A raw message needs the policy's leave: it can be the envelope of another group or nonce, or the
 * text of a join. */
static device_result prepare(anonattest_daa_message *message, uint8_t *entropy,
                             const fields *given) {
  *message = (anonattest_daa_message){.payload = given->values[FIELD_MESSAGE],
                                      .nonce = given->values[FIELD_VERIFIER_NONCE],
                                      .basename = given->values[FIELD_BASENAME],
                                      .raw = field(given, FIELD_RAW) != NULL};
  const daa_rules *rules = &store_record()->daa.rules;
  if (message->raw && !rules->allows_raw) {
    return DEVICE_RAW_DENIED;
  }
  TRY(policy_check(&rules->policy, message->basename.size > 0 ? &message->basename : NULL));
  return generator_draw(entropy);
}

static device_result sign(const fields *given, uint8_t *entropy) {
  anonattest_daa_message message;
  TRY(prepare(&message, entropy, given));
  const stored_daa *daa = &store_record()->daa;
  uint8_t signature[ANONATTEST_DAA_SIGNATURE_BYTES + ANONATTEST_DAA_POINT_BYTES];
  TIME(anonattest_daa_sign(signature, daa->membership, daa->credential, &message, entropy));
  output sent = {0};
  send_output(&sent, (anonattest_bytes){signature, anonattest_daa_signature_size(&message)});
  reply_u32(sent.size);
  return ANONATTEST_OK;
}

static device_result prove(const fields *given, uint8_t *entropy) {
  anonattest_daa_message message;
  TRY(prepare(&message, entropy, given));
  uint8_t proof[ANONATTEST_DAA_PROOF_BYTES + ANONATTEST_DAA_POINT_BYTES];
  TIME(anonattest_daa_signer_prove(proof, store_record()->daa.membership,
                                   given->values[FIELD_BLINDING].data, &message, entropy));
  const size_t size = message.basename.size > 0 ? sizeof proof : ANONATTEST_DAA_PROOF_BYTES;
  reply_bytes((anonattest_bytes){proof, size});
  return ANONATTEST_OK;
}

device_result run_daa_sign(const fields *given) {
  return run_wiping_entropy(sign, given);
}

device_result run_daa_prove(const fields *given) {
  return run_wiping_entropy(prove, given);
}
