/* Keys as TPM 2.0 describes them (TPMT_PUBLIC), for a software signer too, and the hello that holds
 * two. Each area is a fixed head and then the key. The heads must match exactly: their attributes
 * are what keeps a key inside its chip. */
#include "ca/p256.h"
#include "daa/wire.h"

enum {
  ALG_RSA = 0x0001,
  ALG_AES = 0x0006,
  ALG_NULL = 0x0010,
  ALG_ECDAA = 0x001A,
  ALG_ECC = 0x0023,
  ALG_CFB = 0x0043,
  ECC_NIST_P256 = 0x0003,
  ECC_BN_P256 = 0x0010
};

/* clang-format off */
static const uint8_t SIGNING_KEY_HEAD[] = {
    U16(ALG_ECC), U16(ALG_SHA256),
    0x00, 0x04, 0x04, 0x72, /* fixedTPM, fixedParent, sensitiveDataOrigin, userWithAuth, noDA, sign */
    U16(0), U16(ALG_NULL),  /* no policy, and no cipher */
    U16(ALG_ECDAA), U16(ALG_SHA256), U16(0), U16(ECC_BN_P256), U16(ALG_NULL)};

/* What follows the algorithm in the TCG's templates for endorsement keys. */
static const uint8_t ENDORSEMENT_COMMON[] = {
    U16(ALG_SHA256),
    0x00, 0x03, 0x00, 0xB2, /* fixedTPM, fixedParent, sensitiveDataOrigin, adminWithPolicy, restricted, decrypt */
    U16(32),                /* PolicySecret of the endorsement hierarchy: */
    0x83, 0x71, 0x97, 0x67, 0x44, 0x84, 0xB3, 0xF8, 0x1A, 0x90, 0xCC, 0x8D, 0x46, 0xA5, 0xD7, 0x24,
    0xFD, 0x52, 0xD7, 0x6E, 0x06, 0x52, 0x0B, 0x64, 0xF2, 0xA1, 0xDA, 0x1B, 0x33, 0x14, 0x69, 0xAA,
    U16(ALG_AES), U16(128), U16(ALG_CFB), U16(ALG_NULL)};
/* clang-format on */

/* A TPM's point is its two coordinates, each after its size. */
#define TPM_POINT_BYTES (2 * (2 + FQ_BYTES))
#define MAX_ENDORSEMENT_HEAD (2 + sizeof ENDORSEMENT_COMMON + 8)

typedef enum {
  ENDORSED_IN_G1,
  ENDORSED_IN_P256,
  ENDORSED_BY_RSA,
  ENDORSEMENT_KINDS
} endorsement_kind;

typedef struct {
  uint8_t algorithm[2], size, parameters[8];
} endorsement_template;

/* A curve and no KDF; or the bits, the default exponent and the size of the modulus. */
static const endorsement_template ENDORSEMENT_TEMPLATES[ENDORSEMENT_KINDS] = {
    [ENDORSED_IN_G1] = {{U16(ALG_ECC)}, 4, {U16(ECC_BN_P256), U16(ALG_NULL)}},
    [ENDORSED_IN_P256] = {{U16(ALG_ECC)}, 4, {U16(ECC_NIST_P256), U16(ALG_NULL)}},
    [ENDORSED_BY_RSA] = {{U16(ALG_RSA)}, 8, {U16(2048), 0, 0, 0, 0, U16(RSA_BYTES)}},
};

INTERNAL uint8_t *write_tpm_point(uint8_t *out, const uint8_t coordinates[G1_BYTES]) {
  return write_sized(write_sized(out, coordinates), coordinates + FQ_BYTES);
}

INTERNAL void read_tpm_point(uint8_t coordinates[G1_BYTES], reader *in) {
  read_sized(coordinates, in);
  read_sized(coordinates + FQ_BYTES, in);
}

INTERNAL uint8_t *write_endorsement_head(uint8_t *out, const endorsement_template *kind) {
  out = write_bytes(out, kind->algorithm, sizeof kind->algorithm);
  out = write_bytes(out, ENDORSEMENT_COMMON, sizeof ENDORSEMENT_COMMON);
  return write_bytes(out, kind->parameters, kind->size);
}

INTERNAL void hello_encode(uint8_t bytes[ANONATTEST_DAA_HELLO_BYTES], const g1 *q,
                           const g1 *endorsement) {
  uint8_t coordinates[G1_BYTES];
  bytes[0] = FORMAT_VERSION;
  g1_encode(coordinates, q);
  uint8_t *out = write_tpm_point(write_bytes(bytes + 1, SIGNING_KEY_HEAD, sizeof SIGNING_KEY_HEAD),
                                 coordinates);
  g1_encode(coordinates, endorsement);
  (void)write_tpm_point(write_endorsement_head(out, &ENDORSEMENT_TEMPLATES[ENDORSED_IN_G1]),
                        coordinates);
}

struct greeting {
  g1 q;
  endorsement_kind kind;
  uint8_t endorsement_key[RSA_BYTES]; /* a point's coordinates, or the modulus */
};

INTERNAL bool endorsement_key_decode(greeting *r, anonattest_bytes area) {
  uint8_t head[MAX_ENDORSEMENT_HEAD];
  const size_t head_size =
      (size_t)(write_endorsement_head(head, &ENDORSEMENT_TEMPLATES[r->kind]) - head);
  const bool is_rsa = r->kind == ENDORSED_BY_RSA;
  if (area.size != head_size + (is_rsa ? RSA_BYTES : TPM_POINT_BYTES) ||
      !bytes_equal(area.data, head, head_size)) {
    return false;
  }
  reader in = {area.data + head_size, 1};
  if (is_rsa) {
    memcpy(r->endorsement_key, in.next, RSA_BYTES);
    return rsa_is_modulus(r->endorsement_key);
  }
  g1 point;
  read_tpm_point(r->endorsement_key, &in);
  return in.sound && (r->kind == ENDORSED_IN_G1 ? g1_decode(&point, r->endorsement_key)
                                                : anonattest_p256_is_point(r->endorsement_key));
}

INTERNAL anonattest_result hello_decode(greeting *r, anonattest_bytes hello) {
  if (hello.size <= HELLO_ENDORSEMENT_AREA) {
    return ANONATTEST_JOIN_SIZE;
  }
  TRY(version_check(hello.data[0]));
  uint8_t coordinates[G1_BYTES];
  reader in = {hello.data + HELLO_KEY_AREA, 1};
  in.sound &= bytes_equal(read_bytes(&in, sizeof SIGNING_KEY_HEAD), SIGNING_KEY_HEAD,
                          sizeof SIGNING_KEY_HEAD);
  read_tpm_point(coordinates, &in);
  if (!in.sound || !g1_decode(&r->q, coordinates)) {
    return ANONATTEST_SIGNING_KEY;
  }
  for (r->kind = 0; r->kind < ENDORSEMENT_KINDS; r->kind++) {
    if (endorsement_key_decode(r, endorsement_area(hello))) {
      return ANONATTEST_OK;
    }
  }
  return ANONATTEST_ENDORSEMENT_KEY;
}
