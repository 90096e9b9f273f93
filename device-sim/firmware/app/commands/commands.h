/* The commands. When one runs, the store has just been opened, the device has what the command
 * needs, and its fields obey its rules. */
#ifndef FIRMWARE_COMMANDS_H
#define FIRMWARE_COMMANDS_H

#include "anonattest/epid/lists.h"
#include "fields.h"
#include "record.h"

/* Each includes those before it. */
typedef enum { NEEDS_NOTHING, NEEDS_STORAGE, NEEDS_TERMS, NEEDS_KEY } need;

/* Where a body goes that does not fit in RAM. */
typedef enum { OVERFLOW_REFUSED, OVERFLOW_STAGED, OVERFLOW_IN_SLOT } overflow_rule;

typedef struct {
  command_type type;
  need needs;
  uint8_t schemes; /* the set whose terms will do, if it needs any */
  overflow_rule overflow;
  field_rules rules;
  device_result (*run)(const fields *given);
} command;

/* NULL if there is none of that type. */
const command *command_find(uint8_t type);

device_result need_check(need needs);
device_result command_check(const command *asked);

/* Lends `work` room for entropy. After a failure there is no reply. */
device_result run_wiping_entropy(device_result (*work)(const fields *given, uint8_t *entropy),
                                 const fields *given);

device_result run_identify(const fields *given);
device_result run_provision(const fields *given);
device_result run_join_request(const fields *given);
device_result run_join_finish(const fields *given);
device_result run_load_sig_rl(const fields *given);
device_result run_presign(const fields *given);
device_result run_sign(const fields *given);
device_result run_verify(const fields *given);
device_result run_benchmark(const fields *given);
device_result run_daa_provision(const fields *given);
device_result run_daa_hello(const fields *given);
device_result run_daa_respond(const fields *given);
device_result run_daa_accept(const fields *given);
device_result run_daa_sign(const fields *given);
device_result run_daa_prove(const fields *given);
device_result run_daa_benchmark(const fields *given);

/* Points `list` at `view` of the stored SigRL, after checking it for damage, or at NULL if the
 * device may sign without one. */
device_result sig_rl_in_force(const anonattest_epid_list **list, anonattest_epid_list *view);

/* The two steps of a DAA record. The first derives its key from its DAAseed. The second takes a
 * credential that has been checked. */
device_result daa_begin_join(record *draft);
void daa_admit(record *draft, const uint8_t *membership, anonattest_bytes credential);

#endif
