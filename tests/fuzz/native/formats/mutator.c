/* Random bytes are hardly ever a point, so most of libFuzzer's changes fail the first check. These
 * keep a format's fields valid, or put them just outside their range. */
#include "samples.h"

#include "field/words.h"
#ifdef ANONATTEST_BLS12_381
#include "curve/bls12_381/generated/integers.h"
#else
#include "curve/fp256bn/generated/integers.h"
#endif

enum { SCALAR_WORDS = 8 };

typedef struct {
  char letter;
  size_t offset, size;
} field;

typedef struct {
  field fields[MAX_FIELDS];
  size_t count;
  size_t fixed; /* how many come before those that repeat */
} field_map;

typedef struct {
  uint8_t *data;
  size_t size, room;
  field_map map;
  uint64_t random;
} draft;

static size_t size_of(char letter) {
  switch (letter) {
  case 'h':
    return HEADER;
  case 'v':
    return ANONATTEST_PER_CURVE(1, HEADER);
  case 'c':
    return 12;
  case 'P':
  case 'K':
    return G1_FIELD_BYTES;
  case 'Q':
    return G2_FIELD_BYTES;
  case 'q':
    return sizeof Q_WORDS;
  case 'i':
    return 16;
  case 'n':
    return 4;
  case 'w':
    return 2;
  default:
    return sizeof P_WORDS;
  }
}

static field_map map_fields(const char *layout, size_t size) {
  const char *repeated = strchr(layout, '|');
  field_map map = {0};
  size_t offset = 0;
  for (const char *at = layout; map.count < MAX_FIELDS; at++) {
    if (*at == '|' || (*at == '\0' && repeated != NULL)) {
      map.fixed = *at == '|' ? map.count : map.fixed;
      at = repeated + 1;
    }
    const field next = {*at, offset, size_of(*at)};
    if (*at == '\0' || next.size > size - offset) {
      break;
    }
    map.fields[map.count] = next;
    map.count += next.size > 0;
    offset += next.size;
  }
  return map;
}

static field any_field(draft *d, const field_map *map) {
  return map->fields[pick(&d->random, map->count)];
}

/* The same kind of field from any sample: valid, but out of place. */
static void borrow(draft *d, field to) {
  for (int tries = 0; tries < 64; tries++) {
    const format_sample *lender = &samples[pick(&d->random, sample_count)];
    const field_map map = map_fields(lender->layout, lender->bytes.size);
    const field from = any_field(d, &map);
    if (from.letter == to.letter) {
      memcpy(d->data + to.offset, lender->bytes.data + from.offset, to.size);
      return;
    }
  }
}

/* Equal points; or two that change places, and so keep their sum. */
static void repeat_or_swap(draft *d, field to) {
  for (int tries = 0; tries < 16; tries++) {
    const field from = any_field(d, &d->map);
    if (from.size == to.size && from.offset != to.offset) {
      const bool swaps = pick(&d->random, 2);
      for (size_t i = 0; i < to.size; i++) {
        const uint8_t before = d->data[to.offset + i];
        d->data[to.offset + i] = d->data[from.offset + i];
        d->data[from.offset + i] = swaps ? before : d->data[from.offset + i];
      }
      return;
    }
  }
}

/* v becomes -v, v + m, or a number next to 0 or to the modulus m. */
static void change_number(draft *d, uint8_t *bytes, const uint32_t *modulus, size_t n) {
  static const uint32_t ONE[FQ_WORDS] = {1};
  uint32_t v[FQ_WORDS] = {0};
  const size_t how = pick(&d->random, 4);
  if (how < 2) {
    words_from_bytes(v, n, bytes, 4 * n);
  }
  if (how == 0) {
    (void)words_sub(v, modulus, v, n);
  } else if (how < 3) {
    (void)words_add(v, v, modulus, n);
  }
  if (how >= 2 && pick(&d->random, 3) > 0) {
    (void)(pick(&d->random, 2) ? words_add(v, v, ONE, n) : words_sub(v, v, ONE, n));
  }
  words_to_bytes(bytes, v, n);
}

static void change_point(draft *d, field f) {
  static const uint8_t FLAGS[] = {0x00, 0x04, 0x20, 0x40, 0x80, 0xC0};
  uint8_t *bytes = d->data + f.offset;
  const size_t how = pick(&d->random, 4);
  if (how == 0) {
    memset(bytes, 0, f.size); /* with the right flags, the identity */
  }
  if (how < 2) {
    bytes[0] ^= FLAGS[pick(&d->random, sizeof FLAGS)];
  } else {
    const size_t coordinate = pick(&d->random, f.size / sizeof Q_WORDS);
    change_number(d, bytes + f.size - (coordinate + 1) * sizeof Q_WORDS, Q_WORDS, FQ_WORDS);
  }
}

static void change_value(draft *d, field f) {
  if (strchr("PKQ", f.letter) != NULL) {
    change_point(d, f);
  } else if (f.letter == 'q') {
    change_number(d, d->data + f.offset, Q_WORDS, FQ_WORDS);
  } else if (f.size == sizeof P_WORDS) {
    change_number(d, d->data + f.offset, P_WORDS, SCALAR_WORDS);
  } else {
    d->data[f.offset + pick(&d->random, f.size)] ^= (uint8_t)(1U << pick(&d->random, 8));
  }
}

/* Doubles or removes the first entry of a list, and corrects the count before it. */
static void change_length(draft *d, const char *layout) {
  const char *repeated = strchr(layout, '|');
  if (repeated == NULL || d->map.fixed + strlen(repeated + 1) > d->map.count) {
    return;
  }
  const size_t start = d->map.fields[d->map.fixed].offset;
  const field last = d->map.fields[d->map.fixed + strlen(repeated + 1) - 1];
  const size_t end = last.offset + last.size;
  const bool grows = pick(&d->random, 2) && d->size + (end - start) <= d->room;
  const size_t from = grows ? start : end;
  const size_t to = grows ? end : start;
  memmove(d->data + to, d->data + from, d->size - from);
  d->size = d->size - from + to;
  if (d->map.fixed > 0 && d->map.fields[d->map.fixed - 1].letter == 'n') {
    store_u32(d->data + start - 4, load_u32(d->data + start - 4) + (grows ? 1 : UINT32_MAX));
  }
}

static void mutate(draft *d, const char *layout) {
  d->map = map_fields(layout, d->size);
  const size_t how = pick(&d->random, d->map.count > 0 ? 12 : 2);
  if (how < 2) {
    d->size = LLVMFuzzerMutate(d->data, d->size, d->room);
  } else if (how == 2) {
    d->size = pick(&d->random, d->size);
  } else if (how == 3) {
    change_length(d, layout);
  } else if (how < 6) {
    repeat_or_swap(d, any_field(d, &d->map));
  } else if (how < 9) {
    borrow(d, any_field(d, &d->map));
  } else {
    change_value(d, any_field(d, &d->map));
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  draft d = {data + INPUT_BYTES, size - INPUT_BYTES, room - INPUT_BYTES, .random = seed};
  /* Changes pile up and lead away from valid input, so half of all begin again at a sample. */
  if (size < INPUT_BYTES || pick(&d.random, 2)) {
    data[INPUT_SAMPLE] = (uint8_t)pick(&d.random, sample_count);
    const anonattest_bytes valid = samples[data[INPUT_SAMPLE]].bytes;
    EXPECT(valid.size <= d.room);
    d.size = valid.size;
    memcpy(d.data, valid.data, valid.size);
  }
  data[INPUT_OPTIONS] = (uint8_t)pick(&d.random, 256);
  if (pick(&d.random, 16) > 0) {
    mutate(&d, samples[data[INPUT_SAMPLE] % sample_count].layout);
  }
  return INPUT_BYTES + d.size;
}
