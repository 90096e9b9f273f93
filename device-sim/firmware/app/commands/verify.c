#include "anonattest/epid/verifier.h"
#include "commands/commands.h"
#include "objects.h"
#include "reply.h"

/* In the order of anonattest_epid_list_kind. */
static const field_tag LIST_FIELDS[] = {FIELD_PRIV_RL, FIELD_SIG_RL, FIELD_GROUP_RL,
                                        FIELD_VERIFIER_RL};

typedef struct {
  uint64_t ticks;
  anonattest_epid_report report;
  uint8_t field_at_fault;
} findings;

static device_result verify(findings *found, const fields *given) {
  const anonattest_bytes *ca = field(given, FIELD_CA);
  found->field_at_fault = FIELD_GROUP;
  TRY(group_load(given->values[FIELD_GROUP], ca));
  anonattest_epid_verifier verifier = {.group = loaded_group()};

  uint8_t base[ANONATTEST_EPID_POINT_BYTES];
  if (field(given, FIELD_BASENAME) != NULL) {
    TRY(anonattest_epid_hash_basename(base, verifier.group, given->values[FIELD_BASENAME]));
    verifier.base = base;
  }

  anonattest_epid_list lists[COUNT_OF(LIST_FIELDS)];
  const anonattest_epid_list **const places[] = {&verifier.priv_rl, &verifier.sig_rl,
                                                 &verifier.group_rl, &verifier.verifier_rl};
  for (size_t kind = 0; kind < COUNT_OF(LIST_FIELDS); kind++) {
    const anonattest_bytes *file = field(given, LIST_FIELDS[kind]);
    if (file != NULL) {
      found->field_at_fault = LIST_FIELDS[kind];
      TRY(anonattest_epid_list_open(&lists[kind], (anonattest_epid_list_kind)kind, *file, ca,
                                    anonattest_epid_group_id(verifier.group)));
      *places[kind] = &lists[kind];
      TRY(anonattest_epid_verifier_check(&verifier));
    }
  }
  found->field_at_fault = 0;

  const uint64_t start = board_ticks();
  const anonattest_result verdict = anonattest_epid_verify(
      &found->report, &verifier, given->values[FIELD_SIGNATURE], given->values[FIELD_MESSAGE]);
  found->ticks = board_ticks() - start;
  return verdict;
}

device_result run_verify(const fields *given) {
  findings found = {0};
  const device_result verdict = verify(&found, given);
  reply_u64(found.ticks);
  reply_u32(found.report.lists_checked);
  reply_u32(found.report.entry);
  reply_u8(found.field_at_fault);
  return verdict;
}
