/* The objects of EPID 2.0, decoded. docs/architecture.md has the equations that name the fields. */
#ifndef ANONATTEST_EPID_TYPES_H
#define ANONATTEST_EPID_TYPES_H

#include "anonattest/epid/issuer.h"
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"

typedef anonattest_epid_list scheme_list;
typedef anonattest_epid_list_kind scheme_list_kind;
typedef anonattest_epid_report scheme_report;
#define LIST_OWNER gid
#define LIST_OWNER_BYTES ANONATTEST_EPID_GID_BYTES
#define LIST_BASE_BYTES ANONATTEST_EPID_POINT_BYTES
#define list_entry_size anonattest_epid_list_entry_size
#include "lists/scheme.h"
_Static_assert(ANONATTEST_EPID_PRIV_RL == LIST_OF_KEYS, "see lists/list.h");

#define GID_BYTES ANONATTEST_EPID_GID_BYTES
#define TPM_NONCE_BYTES 32

/* A split key is one that a TPM could hold. It has another base hb, and its responses multiply by a
 * hash of the challenge and a nonce. */
typedef enum { PLAIN, SPLIT } key_kind;
#define KINDS (HAS_SPLIT_KEYS ? 2 : 1) /* the unit says which */

/* In a file's header. The four lists follow EPID_FILE_LIST in the order of their kinds. */
enum {
  EPID_FILE_GROUP = 1,
  EPID_FILE_LIST = 2,
  EPID_FILE_ISSUER_KEY = 6,
  EPID_FILE_REQUEST = 7,
  EPID_FILE_CREDENTIAL = 8,
  EPID_FILE_KEY = 9,
  EPID_FILE_SIGNATURE = 10,
  EPID_FILE_PRECOMPUTATION = 11
};

typedef struct {
  uint8_t gid[GID_BYTES];
  anonattest_hash_algorithm hash;
  g1 g1;
  g1 hb[KINDS]; /* h1, and the hash of h1 */
  g1 h2;
  g2 w;
  uint32_t split_counter;        /* at which hashing h1 stopped */
  anonattest_sha2 prefix[KINDS]; /* the hash of all the above, with which challenges begin */
  uint8_t fingerprint[SEED_BYTES];
} group_key;

struct anonattest_epid_group {
  object_tag tag;
  group_key key;
  g2_prepared g2, w;
};

typedef struct {
  g1 a;
  fp x, f;
} member_key;

/* What every proof of knowledge has. */
typedef struct {
  fp c;
  uint8_t tpm_nonce[TPM_NONCE_BYTES]; /* split only */
} challenge;

typedef struct {
  key_kind kind;
  g1 f_point;
  challenge challenge;
  fp s;
} join_request;

/* B and K = f B: what links signatures, and what a SigRL lists. */
typedef struct {
  g1 b, k;
} pseudonym;

typedef struct {
  key_kind kind;
  pseudonym name;
  g1 t;
  challenge challenge;
  fp sx, sf, sa, sb;
} basic_signature;

/* The SigRL that a signature says it was made against: zeros for none. */
typedef struct {
  uint32_t version, count;
} sig_rl_claim;

typedef struct {
  g1 t;
  challenge challenge;
  fp smu, snu;
} nonrevoked_proof;

#endif
