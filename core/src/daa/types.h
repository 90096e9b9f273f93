/* The objects of ECC-DAA, decoded. docs/architecture.md gives the equations that name the fields.
 * As in all of the core, p is the order of the groups: DAA's papers call it q. */
#ifndef ANONATTEST_DAA_TYPES_H
#define ANONATTEST_DAA_TYPES_H

#include "anonattest/daa/issuer.h"
#include "anonattest/daa/tpm.h"
#include "anonattest/daa/verifier.h"
#include "protocol/header.h"

typedef anonattest_daa_list scheme_list;
typedef anonattest_daa_list_kind scheme_list_kind;
typedef anonattest_daa_report scheme_report;
#define LIST_OWNER group_id
#define LIST_OWNER_BYTES ANONATTEST_DAA_GROUP_ID_BYTES
#define LIST_BASE_BYTES ANONATTEST_DAA_POINT_BYTES
#define list_entry_size anonattest_daa_list_entry_size
#include "lists/scheme.h"
_Static_assert(ANONATTEST_DAA_ROGUE_LIST == LIST_OF_KEYS, "see lists/list.h");

#define POINT_BYTES ((size_t)ANONATTEST_DAA_POINT_BYTES)
#define ENVELOPE_LABEL "DAA-MSG"
#define GROUP_ID_BYTES ANONATTEST_DAA_GROUP_ID_BYTES

/* In a file's header. The first three are containers, and 4 and 5 are the SDK's own. */
enum {
  CONTAINS_GROUP = 1,
  CONTAINS_KEYS = 2,
  CONTAINS_PSEUDONYMS = 3,
  DAA_FILE_GROUP = 6,
  DAA_FILE_ISSUER_KEY = 7,
  DAA_FILE_REQUEST = 8,
  DAA_FILE_CREDENTIAL = 9,
  DAA_FILE_SIGNATURE = 10,
  DAA_FILE_KEYS = 11,
  DAA_FILE_PSEUDONYMS = 12,
  DAA_FILE_ENDORSEMENT_KEY = 13,
  DAA_FILE_HELLO = 14,
  DAA_FILE_CHALLENGE = 15,
  DAA_FILE_RESPONSE = 16,
  DAA_FILE_PENDING = 17,
  DAA_FILE_MEMBERSHIP = 18
};

/* X = x P2 and Y = y P2, with a Schnorr proof of both. */
enum { KEY_X, KEY_Y, KEY_PARTS };
typedef struct {
  g2 point[KEY_PARTS];
  fp c, s[KEY_PARTS];
} issuer_public;

/* The second arguments of the pairing check. */
enum { WITH_Y, WITH_X, WITH_MINUS_P2, PAIRS };

struct anonattest_daa_group {
  object_tag tag;
  uint8_t id[GROUP_ID_BYTES];
  uint32_t size; /* of `file`, which has the proof or ends before it */
  uint8_t file[ANONATTEST_DAA_ISSUER_PUBLIC_BYTES];
  g2_prepared prepared[PAIRS];
};

/* A, B = y A, C = x (A + D) and D = sk B. A signature holds a multiple of it: R, S, T and W. */
enum { PART_A, PART_B, PART_C, PART_D, PARTS };
typedef struct {
  g1 point[PARTS];
} credential_points;

/* That V = sk G, and under a basename K = sk J, with the commitments E = k G and L = k J. */
enum { AT_G, AT_V, AT_E, AT_L, AT_K, AT_J, STATEMENT_POINTS };
typedef struct {
  const uint8_t *group_id; /* NULL in a join request */
  const anonattest_daa_message *message;
  g1 point[STATEMENT_POINTS];
} statement;

/* c = Hp(n || digest) and s = k + c sk */
typedef struct {
  fp c, s;
  uint8_t n[FP_BYTES];
} key_proof;

INLINED bool has_basename(const anonattest_daa_message *message) {
  return message->basename.size > 0;
}

/* Checks the byte that gives the version of one of our formats. */
INTERNAL anonattest_result version_check(uint8_t version) {
  /* Public: the version, also that of a secret file. */
  declassify_memory(&version, 1);
  return version == FORMAT_VERSION ? ANONATTEST_OK : ANONATTEST_FORMAT_VERSION;
}

/* A string without its terminator, as an initialiser of anonattest_bytes. */
#define TEXT(string) {(const uint8_t *)(string), sizeof(string) - 1}

#endif
