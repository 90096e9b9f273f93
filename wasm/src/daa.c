/* The layouts that the SDK's DAA relies on. */
#include "anonattest/daa/verifier.h"
#include "layout.h"

WORDS(anonattest_daa_message, 7);
WORD(anonattest_daa_message, 0, payload);
WORD(anonattest_daa_message, 2, nonce);
WORD(anonattest_daa_message, 4, basename);
WORD(anonattest_daa_message, 6, raw);

WORDS(anonattest_daa_list, 7);
WORD(anonattest_daa_list, 0, kind);
WORD(anonattest_daa_list, 1, version);
WORD(anonattest_daa_list, 2, count);
WORD(anonattest_daa_list, 3, group_id);
WORD(anonattest_daa_list, 4, base);
WORD(anonattest_daa_list, 5, entries);
WORD(anonattest_daa_list, 6, index);

WORDS(anonattest_daa_verifier, 5);
WORD(anonattest_daa_verifier, 0, group);
WORD(anonattest_daa_verifier, 1, rogue_list);
WORD(anonattest_daa_verifier, 2, pseudonym_list);
WORD(anonattest_daa_verifier, 3, scratch);
WORD(anonattest_daa_verifier, 4, scratch_size);

WORDS(anonattest_daa_claim, 9);
WORD(anonattest_daa_claim, 0, signature);
WORD(anonattest_daa_claim, 2, message);

WORDS(anonattest_daa_report, 3);
WORD(anonattest_daa_report, 0, result);
WORD(anonattest_daa_report, 1, lists_checked);
WORD(anonattest_daa_report, 2, entry);
