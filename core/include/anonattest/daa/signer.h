/* The secure signer: the part of a member that holds the key, as a TPM would. It computes in G1
 * alone, and multiplies by its key no point that the host has chosen. Time and memory addresses do
 * not depend on secrets. */
#ifndef ANONATTEST_DAA_SIGNER_H
#define ANONATTEST_DAA_SIGNER_H

#include "anonattest/daa/formats.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_DAA_SEED_BYTES 32

/* What a signer keeps after its join: 1, the key, B and the group id. Secret, and fit to store. */
#define ANONATTEST_DAA_MEMBERSHIP_BYTES ANONATTEST_PER_CURVE(130, 124)

/* Draws a DAAseed, an endorsement key or a signing key. */
anonattest_result anonattest_daa_secret_create(uint8_t secret[ANONATTEST_DAA_SCALAR_BYTES],
                                               const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* K_I, which stands for an issuer in the derivation of keys, and outlives its group keys. */
void anonattest_daa_issuer_id(uint8_t id[32], anonattest_bytes issuer_name);

/* The signing key for one issuer. Each counter gives another key, and so other pseudonyms. */
anonattest_result anonattest_daa_derive_key(uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                            const uint8_t seed[ANONATTEST_DAA_SEED_BYTES],
                                            anonattest_bytes issuer_name, uint32_t counter);

/* The join, in order. The host must have seen that the group is proven, and checks the credential
 * too: see anonattest_daa_credential_check. */

anonattest_result
anonattest_daa_signer_hello(uint8_t hello[ANONATTEST_DAA_HELLO_BYTES],
                            const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                            const uint8_t endorsement_key[ANONATTEST_DAA_SCALAR_BYTES]);

/* Fails unless the challenge was made for the hello of these two keys. */
anonattest_result anonattest_daa_signer_respond(
    uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES], const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t endorsement_key[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES], anonattest_bytes challenge,
    const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* In place of those two, for an issuer that has no endorsement channel and sends any text. The
 * issuer can make a signature on that text from the request, so it may not begin as an envelope
 * does. */
anonattest_result anonattest_daa_signer_request(uint8_t request[ANONATTEST_DAA_REQUEST_BYTES],
                                                const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                                anonattest_bytes text,
                                                const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Checks that a credential, with its proof or without, is for this key. Allow the form without
 * only where the host holds the key anyway: it tells whether any signature is this key's. */
anonattest_result
anonattest_daa_signer_accept(uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
                             const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                             const uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES],
                             anonattest_bytes credential);

/* The signer's share of a signature, for the `blinding` of anonattest_daa_randomize. `proof`
 * receives ANONATTEST_DAA_PROOF_BYTES, and with a basename a point more. */
anonattest_result anonattest_daa_signer_prove(
    uint8_t *proof, const uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
    const uint8_t blinding[ANONATTEST_DAA_SCALAR_BYTES], const anonattest_daa_message *message,
    const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
