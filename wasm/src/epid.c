/* The layouts that the SDK's EPID relies on. */
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"
#include "layout.h"

WORDS(anonattest_epid_list, 7);
WORD(anonattest_epid_list, 0, kind);
WORD(anonattest_epid_list, 1, version);
WORD(anonattest_epid_list, 2, count);
WORD(anonattest_epid_list, 3, gid);
WORD(anonattest_epid_list, 4, base);
WORD(anonattest_epid_list, 5, entries);
WORD(anonattest_epid_list, 6, index);

WORDS(anonattest_epid_verifier, 10);
WORD(anonattest_epid_verifier, 0, group);
WORD(anonattest_epid_verifier, 1, tables);
WORD(anonattest_epid_verifier, 2, base);
WORD(anonattest_epid_verifier, 3, priv_rl);
WORD(anonattest_epid_verifier, 4, sig_rl);
WORD(anonattest_epid_verifier, 5, group_rl);
WORD(anonattest_epid_verifier, 6, verifier_rl);
WORD(anonattest_epid_verifier, 7, lists_first);
WORD(anonattest_epid_verifier, 8, scratch);
WORD(anonattest_epid_verifier, 9, scratch_size);

WORDS(anonattest_epid_report, 2);
WORD(anonattest_epid_report, 0, lists_checked);
WORD(anonattest_epid_report, 1, entry);

WORDS(anonattest_epid_signer, 4);
WORD(anonattest_epid_signer, 0, member);
WORD(anonattest_epid_signer, 1, tables);
WORD(anonattest_epid_signer, 2, sig_rl);
WORD(anonattest_epid_signer, 3, basename);

WORDS(anonattest_epid_signature_info, 5);
WORD(anonattest_epid_signature_info, 0, split);
WORD(anonattest_epid_signature_info, 1, sig_rl_version);
WORD(anonattest_epid_signature_info, 2, proof_count);
WORD(anonattest_epid_signature_info, 3, base);
WORD(anonattest_epid_signature_info, 4, pseudonym);
