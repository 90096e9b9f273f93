/* One program with both curves. side.c is compiled once for each. */
#ifndef SIDE_H
#define SIDE_H

#include "anonattest/daa/host.h"
#include "anonattest/daa/issuer.h"
#include "anonattest/daa/signer.h"
#include "anonattest/daa/verifier.h"
#include "anonattest/epid/issuer.h"
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"
#include "harness.h"

/* What one curve has made. */
typedef struct {
  struct {
    anonattest_bytes file, issuer_key, request, credential, key, signature, list_file;
    anonattest_epid_group *group;
    anonattest_epid_issuer *issuer;
    anonattest_epid_member *member;
    anonattest_epid_member_tables *member_tables;
    anonattest_epid_verifier_tables *verifier_tables;
    anonattest_epid_presignature *presignature;
    anonattest_epid_list list;
  } epid;
  struct {
    anonattest_bytes file, container, issuer_key, hello, issued, signature, list_file;
    anonattest_daa_group *group;
    anonattest_daa_issuer *issuer;
    uint8_t *membership;
  } daa;
} side;

/* Signs and verifies in both schemes. */
side make_fp256bn(void);
side make_bls12_381(void);

void refuse_on_fp256bn(const side *own, const side *foreign);
void refuse_on_bls12_381(const side *own, const side *foreign);

#endif
