/* A hash table over what a list revokes: group ids, or pseudonyms. It holds 96 bits of each one's
 * SHA-256. So it never misses an entry, and matches wrongly once in 2^96 / count lookups.
 * The hash has no key: the list's author, who is trusted, could grind entries that make it slow. */
#include "lists/list.h"

typedef struct {
  uint32_t digest[3];
  uint32_t position; /* of the first such entry, counted from 1; 0 in a free slot */
} index_slot;

struct list_index {
  object_tag tag;
  uint32_t kind, version, count;
  uint8_t owner[INDEX_OWNER_BYTES];
  uint8_t base[G1_BYTES]; /* of the keys' pseudonyms */
  index_slot slot[];
};

/* A third of the slots stay free, and so at least one. */
INTERNAL uint64_t index_capacity(uint32_t count) {
  return (uint64_t)count + count / 2 + 1;
}

INTERNAL size_t index_size(uint32_t count) {
  const uint64_t capacity = index_capacity(count);
  return capacity > UINT32_MAX
             ? 0
             : size_with_entries(sizeof(list_index), (uint32_t)capacity, sizeof(index_slot));
}

INTERNAL index_slot index_slot_for(const uint8_t *value, size_t size, uint32_t entry) {
  uint8_t digest[SHA256_BYTES];
  sha256(digest, INPUTS({value, size}));
  return (index_slot){{load_u32(digest), load_u32(digest + 4), load_u32(digest + 8)}, entry + 1};
}

/* Where that digest is, or else the free slot where it would go. */
INTERNAL size_t index_probe(const list_index *index, const index_slot *wanted) {
  const uint64_t capacity = index_capacity(index->count);
  size_t at = (size_t)(word_product(wanted->digest[0], (uint32_t)capacity) >> 32);
  while (index->slot[at].position != 0 &&
         !bytes_equal((const uint8_t *)index->slot[at].digest, (const uint8_t *)wanted->digest,
                      sizeof wanted->digest)) {
    at = at + 1 < capacity ? at + 1 : 0;
  }
  return at;
}

INTERNAL void index_insert(list_index *index, index_slot slot) {
  index_slot *place = &index->slot[index_probe(index, &slot)];
  if (place->position == 0) {
    *place = slot;
  }
}

/* The first entry that revokes this group id or pseudonym, or the list's count. */
INTERNAL uint32_t index_find(const list_index *index, const uint8_t *value, size_t size) {
  const index_slot wanted = index_slot_for(value, size, 0);
  const uint32_t position = index->slot[index_probe(index, &wanted)].position;
  return position != 0 ? position - 1 : index->count;
}

/* Whether a list's optional index was built for it, and for this base. */
INTERNAL anonattest_result index_check(const list_view *list, const uint8_t *base) {
  const list_index *index = list->index;
  if (index == NULL) {
    return ANONATTEST_OK;
  }
  const bool same_list = index->tag == TAG_INDEX && index->kind == list->kind &&
                         index->version == list->version && index->count == list->count;
  const bool same_group =
      list->owner == NULL || bytes_equal(index->owner, list->owner, INDEX_OWNER_BYTES);
  const bool same_base =
      list->kind != LIST_OF_KEYS || (base != NULL && bytes_equal(index->base, base, G1_BYTES));
  return same_list && same_group && same_base ? ANONATTEST_OK : ANONATTEST_ARGUMENT;
}

/* Takes over the entries with which both lists begin, and returns their number. */
INTERNAL uint32_t index_inherit(list_index *index, const list_view *list,
                                const list_view *previous) {
  const size_t size = list->entry_size;
  uint32_t shared = 0;
  while (shared < list->count && shared < previous->count &&
         bytes_equal(entry_at(list, shared), entry_at(previous, shared), size)) {
    shared++;
  }
  for (size_t at = 0; at < index_capacity(previous->count); at++) {
    const index_slot slot = previous->index->slot[at];
    if (slot.position != 0 && slot.position <= shared) {
      index_insert(index, slot);
    }
  }
  return shared;
}

OUTLINED anonattest_result index_add_keys(list_index *index, const list_view *keys, uint32_t entry,
                                          bulk_space *scratch) {
  g1 base;
  if (!g1_decode(&base, index->base)) {
    return ANONATTEST_ARGUMENT;
  }
  key_scan scan;
  const g1 *multiples;
  key_scan_start(&scan, keys, entry, &base, scratch);
  for (size_t count; (count = key_scan_next(&multiples, &scan)) > 0;) {
    for (size_t i = 0; i < count; i++) {
      uint8_t encoded[G1_BYTES];
      g1_encode(encoded, &multiples[i]);
      index_insert(index, index_slot_for(encoded, sizeof encoded, entry++));
    }
  }
  return entry == keys->count ? ANONATTEST_OK : ANONATTEST_LIST_ENTRY;
}

/* `previous` is an earlier list of the same kind, and counts only if it has an index. */
INTERNAL anonattest_result index_build(list_index *index, size_t size, const list_view *list,
                                       const list_view *previous, const uint8_t *base,
                                       bulk_space *scratch) {
  const size_t needed = index_size(list->count);
  TRY(needed != 0 ? claim_memory(index, size, needed) : ANONATTEST_MEMORY);
  TRY(index_check(previous, base));
  const bool holds_keys = list->kind == LIST_OF_KEYS;
  if (list->entry_size == 0 || (holds_keys && base == NULL)) {
    return ANONATTEST_ARGUMENT;
  }
  index->kind = list->kind;
  index->version = list->version;
  index->count = list->count;
  if (list->owner != NULL) {
    memcpy(index->owner, list->owner, INDEX_OWNER_BYTES);
  }

  uint32_t entry = previous->index != NULL ? index_inherit(index, list, previous) : 0;
  if (holds_keys) {
    memcpy(index->base, base, G1_BYTES);
    TRY(conclude(index_add_keys(index, list, entry, scratch)));
  } else {
    for (; entry < list->count; entry++) {
      index_insert(index, index_slot_for(entry_at(list, entry), list->entry_size, entry));
    }
  }
  index->tag = TAG_INDEX;
  return ANONATTEST_OK;
}
