/* Format 1 of all that the device keeps, but for the SigRL's file. Every member is made of bytes,
 * and integers are big-endian, so that flash means the same on every processor. The sizes of
 * files are those of the curve, which the scheme names. */
#ifndef FIRMWARE_RECORD_H
#define FIRMWARE_RECORD_H

#include "anonattest/ca.h"
#include "anonattest/daa/signer.h"
#include "anonattest/epid/member.h"
#include "schemes.h"

#define RECORD_FORMAT 1
/* What the CA puts before a bare file. */
#define SIGNED_FILE_HEADER_BYTES ANONATTEST_PER_CURVE(4, 0)
#define FILE_SIGNATURE_BYTES 64
#define SIGNED_GROUP_BYTES (ANONATTEST_EPID_GROUP_BYTES + ANONATTEST_SIGNED_FILE_OVERHEAD)

/* Every format begins so, and ends in the SHA-256 of all before it. That is how older firmware
 * tells a newer record from a torn one. */
typedef struct {
  uint8_t magic[4];
  uint8_t format[2];
  uint8_t size[2];       /* from the magic to the end of the digest */
  uint8_t generation[4]; /* one more than in the record that this one replaced */
} record_header;

typedef struct {
  uint8_t kind; /* a policy_kind */
  uint8_t count;
  uint8_t unused[2];
  uint8_t digests[MAX_BASENAMES][SHA256_BYTES];
} basename_policy;

/* To change any of these is to erase the key. */
typedef struct {
  uint8_t ca[ANONATTEST_CA_CERTIFICATE_BYTES];
  uint8_t group[SIGNED_GROUP_BYTES];
  uint8_t floor[4];
  basename_policy policy;
} stored_terms;

typedef struct {
  uint8_t offset[4]; /* of the signed file in the flash region; 0 without a list */
  uint8_t version[4];
  uint8_t count[4];
  uint8_t digest[SHA256_BYTES]; /* of the bare file */
} stored_list;

typedef struct {
  uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES];
  uint8_t nonce[ANONATTEST_EPID_JOIN_NONCE_BYTES];
  uint8_t request[ANONATTEST_EPID_PLAIN_REQUEST_BYTES];
} stored_join;

typedef struct {
  uint8_t size[4];
  uint8_t file[ANONATTEST_EPID_KEY_BYTES]; /* full or compressed, as it came */
  uint8_t precomputation[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
} stored_key;

/* To change any of these is to erase the DAAseed. */
typedef struct {
  uint8_t ca[SHA256_BYTES]; /* of the certificate without its signature; zeros in a signer */
  uint8_t allows_raw;
  basename_policy policy;
} daa_rules;

/* Made on the device. */
typedef struct {
  uint8_t is_present;
  uint8_t value[ANONATTEST_DAA_SCALAR_BYTES];
} stored_secret;

typedef struct {
  daa_rules rules;
  uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES];
  uint8_t issuer_name_size;
  uint8_t issuer_name[MAX_ISSUER_NAME_BYTES];
  uint8_t counter[4];
  stored_secret endorsement_key;
  stored_secret seed;                                  /* the DAAseed; none beside a factory key */
  uint8_t key[ANONATTEST_DAA_SCALAR_BYTES];            /* from STATE_JOINING on */
  uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES]; /* in STATE_MEMBER */
  uint8_t credential[ANONATTEST_DAA_CREDENTIAL_BYTES]; /* likewise, in a whole member */
} stored_daa;

typedef struct {
  record_header header;
  uint8_t scheme; /* a scheme_kind */
  uint8_t state;  /* a device_state */
  uint8_t unused[2];
  uint8_t seed[SHA256_BYTES];
  union {
    struct { /* EPID's */
      stored_terms terms;
      stored_list sig_rl;
      union {
        stored_join join; /* in STATE_JOINING */
        stored_key key;   /* in STATE_MEMBER */
      };
    };
    stored_daa daa;
    uint8_t contents[sizeof(stored_terms) + sizeof(stored_list) + sizeof(stored_key)];
  };
  uint8_t digest[SHA256_BYTES];
} record;

_Static_assert(sizeof(record) == ANONATTEST_PER_CURVE(2992, 3716), "format 1 is fixed");

static inline const uint8_t *group_id_in(const record *stored) {
  return stored->terms.group + SIGNED_FILE_HEADER_BYTES + ANONATTEST_FILE_HEADER_BYTES;
}

static inline bool has_sig_rl(const record *stored) {
  return SCHEME_IS(stored->scheme, FOR_EPID) && load_u32(stored->sig_rl.offset) != 0;
}

static inline anonattest_bytes issuer_name_in(const stored_daa *stored) {
  return (anonattest_bytes){stored->issuer_name, stored->issuer_name_size};
}

/* Of DAA. */
static inline bool has_factory_key(const record *stored) {
  return stored->state == STATE_MEMBER && !stored->daa.seed.is_present;
}

#endif
