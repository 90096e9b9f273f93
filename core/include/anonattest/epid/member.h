/* The member: loading a key and signing. Time and memory addresses do not depend on secrets. */
#ifndef ANONATTEST_EPID_MEMBER_H
#define ANONATTEST_EPID_MEMBER_H

#include "anonattest/epid/join.h"
#include "anonattest/epid/lists.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES ANONATTEST_PER_CURVE(1536, 2316)

/* Basenames that begin with this label are refused: issuers hash it to make h1 and h2. */
#define ANONATTEST_EPID_RESERVED_LABEL "anonattest/epid/generator/"

/* Checks a full or compressed key against the group, and gives its full form and its kind. */
anonattest_result anonattest_epid_key_expand(uint8_t full[ANONATTEST_EPID_KEY_BYTES], bool *split,
                                             const anonattest_epid_group *group,
                                             anonattest_bytes key);

/* A key that is ready to sign; the group is no longer needed. Secret: wipe it after use. */
typedef struct anonattest_epid_member anonattest_epid_member;
size_t anonattest_epid_member_size(void);

/* Checks a full or compressed key, and computes the four pairing values that signing uses.
 * `precomputation` (optional) supplies them instead. It is believed, so store it with the key. */
anonattest_result anonattest_epid_member_load(anonattest_epid_member *member, size_t size,
                                              const anonattest_epid_group *group,
                                              anonattest_bytes key, const uint8_t *precomputation);

bool anonattest_epid_member_is_split(const anonattest_epid_member *member);

/* The four pairing values: on FP256BN, as Intel stores them. They identify the member: keep them
 * secret. */
anonattest_result anonattest_epid_member_precomputation(
    uint8_t precomputation[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES],
    const anonattest_epid_member *member);

/* Tables of a member's fixed bases. They repay their cost after a few signatures. Secret. */
typedef struct anonattest_epid_member_tables anonattest_epid_member_tables;
size_t anonattest_epid_member_tables_size(void);
anonattest_result anonattest_epid_member_tables_build(anonattest_epid_member_tables *tables,
                                                      size_t size,
                                                      const anonattest_epid_member *member);

/* Who signs, and how. Use a designated initialiser: all but `member` is optional, and fields may be
 * added. */
typedef struct {
  anonattest_epid_member *member; /* only anonattest_epid_presign changes it */
  const anonattest_epid_member_tables *tables;
  const anonattest_epid_list *sig_rl;
  const anonattest_bytes *basename; /* NULL for a random base, which nobody can link */
} anonattest_epid_signer;

/* The exact size of the signer's signatures, or 0 if it exceeds SIZE_MAX. */
size_t anonattest_epid_signature_size(const anonattest_epid_signer *signer);

/* Signs, with a non-revoked proof for each entry of the SigRL. A member that is on the list gets
 * ANONATTEST_MEMBER_LISTED and zeros, in the same time whichever entry matched. */
anonattest_result anonattest_epid_sign(uint8_t *signature, size_t size,
                                       const anonattest_epid_signer *signer,
                                       anonattest_bytes message,
                                       const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* The part of a signature that does not depend on the message or the SigRL.
 * Two signatures from one presignature reveal the key. Keep it in RAM, and never duplicate it.
 * Unlike signing, presigning cannot mix in the message: entropy that repeats after the member is
 * loaded again repeats the presignature. */
typedef struct anonattest_epid_presignature anonattest_epid_presignature;
size_t anonattest_epid_presignature_size(void);
anonattest_result anonattest_epid_presign(anonattest_epid_presignature *presignature, size_t size,
                                          const anonattest_epid_signer *signer,
                                          const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Finishes a presignature of the same key and basename. It is wiped before the signature is
 * written, and survives only results whose status is ANONATTEST_STATUS_REFUSED or LIST_MISMATCH. */
anonattest_result anonattest_epid_sign_presigned(uint8_t *signature, size_t size,
                                                 anonattest_epid_presignature *presignature,
                                                 const anonattest_epid_signer *signer,
                                                 anonattest_bytes message,
                                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Gives `sink` the same bytes as the two functions above, in RAM that does not grow with the SigRL.
 * Every entry is tested before the first byte, so a listed member emits nothing, in the same time
 * whichever entry matched. Only an accelerator's fault can end a signature that has begun: discard
 * the pieces then. `presignature` is optional. */
anonattest_result anonattest_epid_sign_stream(const anonattest_sink *sink,
                                              anonattest_epid_presignature *presignature,
                                              const anonattest_epid_signer *signer,
                                              anonattest_bytes message,
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
