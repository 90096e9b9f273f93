#include "objects.h"

/* The core's sizes are known only when it runs. It answers ANONATTEST_MEMORY if one is too small.
 */
#ifdef ANONATTEST_SHA256_ONLY
#define GROUP_BYTES ANONATTEST_PER_CURVE(960, 1072)
#define MEMBER_BYTES ANONATTEST_PER_CURVE(2448, 3232)
#else
#define GROUP_BYTES ANONATTEST_PER_CURVE(1152, 1168)
#define MEMBER_BYTES ANONATTEST_PER_CURVE(2640, 3328)
#endif

static _Alignas(ANONATTEST_ALIGNMENT) uint8_t member_memory[MEMBER_BYTES];
static _Alignas(ANONATTEST_ALIGNMENT) uint8_t shared_memory[GROUP_BYTES];
static bool holds_stored_key;
static bool holds_presignature;

static anonattest_epid_member *const MEMBER = (anonattest_epid_member *)member_memory;
static anonattest_epid_group *const GROUP = (anonattest_epid_group *)shared_memory;
static anonattest_daa_group *const DAA_GROUP = (anonattest_daa_group *)shared_memory;
static anonattest_epid_presignature *const PRESIGNATURE =
    (anonattest_epid_presignature *)shared_memory;

device_result group_load(anonattest_bytes file, const anonattest_bytes *ca) {
  presignature_discard();
  return anonattest_epid_group_load(GROUP, sizeof shared_memory, file, ca);
}

/* The CA's signature was checked before the group was stored. */
device_result group_load_stored(void) {
  return group_load(BYTES_OF(store_record()->terms.group), NULL);
}

const anonattest_epid_group *loaded_group(void) {
  return GROUP;
}

device_result daa_group_load(anonattest_bytes file, const anonattest_bytes *ca) {
  presignature_discard();
  return anonattest_daa_group_load(DAA_GROUP, sizeof shared_memory, file, ca);
}

/* The CA's signature and the issuer's proof were checked before the key was stored. */
device_result daa_group_load_stored(void) {
  return daa_group_load(BYTES_OF(store_record()->daa.group_key), NULL);
}

const anonattest_daa_group *loaded_daa_group(void) {
  return DAA_GROUP;
}

anonattest_bytes stored_key_file(void) {
  const stored_key *key = &store_record()->key;
  return (anonattest_bytes){key->file, load_u32(key->size)};
}

static device_result member_load(anonattest_bytes key, const uint8_t *precomputation) {
  holds_stored_key = false;
  return anonattest_epid_member_load(MEMBER, sizeof member_memory, GROUP, key, precomputation);
}

device_result member_get(anonattest_epid_member **member) {
  if (!holds_stored_key) {
    TRY(group_load_stored());
    TRY(member_load(stored_key_file(), store_record()->key.precomputation));
    holds_stored_key = true;
  }
  *member = MEMBER;
  return ANONATTEST_OK;
}

void member_forget(void) {
  presignature_discard();
  WIPE(member_memory);
  holds_stored_key = false;
}

typedef struct {
  anonattest_bytes key;
  record_editor *edit;
  const void *context;
} installation;

static device_result write_key(record *draft, const void *context) {
  const installation *job = context;
  if (job->edit != NULL) {
    TRY(job->edit(draft, job->context));
  }
  draft->state = STATE_MEMBER;
  WIPE(draft->key);
  store_u32(draft->key.size, (uint32_t)job->key.size);
  memcpy(draft->key.file, job->key.data, job->key.size);
  return anonattest_epid_member_precomputation(draft->key.precomputation, MEMBER);
}

device_result member_install(anonattest_bytes key, const uint8_t *precomputation,
                             record_editor *edit, const void *context) {
  TRY(member_load(key, precomputation));
  const device_result result = store_change(write_key, &(installation){key, edit, context});
  if (result == ANONATTEST_OK) {
    holds_stored_key = true;
  } else {
    member_forget();
  }
  return result;
}

device_result presignature_make(const anonattest_epid_signer *signer, const uint8_t *entropy) {
  presignature_discard();
  TRY(anonattest_epid_presign(PRESIGNATURE, sizeof shared_memory, signer, entropy));
  holds_presignature = true;
  return ANONATTEST_OK;
}

anonattest_epid_presignature *presignature_held(void) {
  return holds_presignature ? PRESIGNATURE : NULL;
}

void presignature_discard(void) {
  if (holds_presignature) {
    WIPE(shared_memory);
  }
  holds_presignature = false;
}
