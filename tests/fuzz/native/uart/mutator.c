/* Changes a script at every level: its steps, a request's fields, its frames, and the line. */
#include "fields.h"
#include "script.h"

#define MAX_GROWTH 300

static uint64_t random_state;

static size_t below(size_t limit) {
  return pick(&random_state, limit);
}

static anonattest_bytes mutated(anonattest_bytes bytes, size_t growth) {
  EXPECT(bytes.data != NULL);
  uint8_t *room = allocate(bytes.size + growth + 1);
  memcpy(room, bytes.data, bytes.size);
  return BYTES(room, LLVMFuzzerMutate(room, bytes.size, bytes.size + growth + (bytes.size == 0)));
}

/* Any whole field of a request, or else nothing at its end. */
static anonattest_bytes any_field(anonattest_bytes request) {
  anonattest_bytes rest = {request.data + 1, request.size - 1};
  anonattest_bytes chosen = {request.data + request.size, 0};
  anonattest_bytes value;
  uint8_t tag = 0;
  for (size_t seen = 1; field_take(&tag, &value, &rest); seen++) {
    if (below(seen) == 0) {
      chosen = BYTES(value.data - FIELD_HEADER_BYTES, FIELD_HEADER_BYTES + value.size);
    }
  }
  return chosen;
}

static anonattest_bytes replacement_of(anonattest_bytes old) {
  const anonattest_bytes borrowed = any_field(stages[below(stage_count)].request);
  if (old.size == 0) {
    return borrowed;
  }
  const anonattest_bytes value = slice(old, FIELD_HEADER_BYTES, old.size - FIELD_HEADER_BYTES);
  anonattest_bytes repeated = old;
  switch (below(8)) {
  case 0:
    return text("");
  case 1:
    return joined(old, borrowed);
  case 2:
    return joined(old, field_of((uint8_t)below(TAG_LIMIT + 1), text("")));
  case 3:
    for (size_t i = below((size_t)2 * MAX_BASENAMES); i > 0; i--) {
      repeated = joined(repeated, below(2) ? old : field_of(old.data[0], mutated(value, 1)));
    }
    return repeated;
  case 4:
    return field_of(old.data[0], slice(value, 0, below(value.size + 1)));
  case 5:
    return borrowed.size > 0 ? filled(borrowed, 0, 1, old.data[0]) : borrowed;
  default:
    return field_of(old.data[0], mutated(value, below(2) * MAX_GROWTH));
  }
}

static anonattest_bytes with_other_field(anonattest_bytes request) {
  const anonattest_bytes old = any_field(request);
  const size_t start = (size_t)(old.data - request.data);
  return joined(joined(slice(request, 0, start), replacement_of(old)),
                slice(request, start + old.size, request.size - start - old.size));
}

static void insert(script *s, size_t index, step added) {
  if (s->count < MAX_STEPS) {
    memmove(&s->steps[index + 1], &s->steps[index], (s->count++ - index) * sizeof added);
    s->steps[index] = added;
  }
}

static void take_out(script *s, size_t index) {
  memmove(&s->steps[index], &s->steps[index + 1], (--s->count - index) * sizeof(step));
}

/* The same on the line, in steps of the next lower level. */
static void lower(script *s, size_t index) {
  const step old = s->steps[index];
  if (old.kind == STEP_FRAME) {
    s->steps[index] = (step){STEP_RAW, framed(old.bytes)};
  } else if (old.kind == STEP_REQUEST && old.bytes.size > 0) {
    take_out(s, index);
    for (size_t offset = 0; offset == 0 || offset < old.bytes.size - 1; offset += PART_BYTES) {
      insert(s, smaller(index++, s->count), (step){STEP_FRAME, part_of(old.bytes, offset)});
    }
  }
}

static void change(script *s, size_t index) {
  step *chosen = &s->steps[index];
  const size_t how = below(16);
  if (how == 0) {
    take_out(s, index);
  } else if (how == 1) {
    insert(s, below(s->count + 1), *chosen);
  } else if (how == 2) {
    insert(s, index, (step){below(STEP_KINDS), mutated(text(""), MAX_GROWTH)});
  } else if (how == 3) {
    insert(s, index + 1, (step){STEP_REQUEST, stages[below(stage_count)].request});
  } else if (how == 4) {
    s->stage = below(stage_count);
  } else if (how < 7 || chosen->kind != STEP_REQUEST || chosen->bytes.size == 0) {
    chosen->bytes = mutated(chosen->bytes, MAX_GROWTH);
  } else {
    chosen->bytes = with_other_field(chosen->bytes);
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  start_afresh();
  random_state = seed;
  script s = script_read(BYTES(data, size));
  /* Half of all begin again, at a request that succeeds and sometimes the one after it. */
  if (s.count == 0 || below(2)) {
    s = (script){below(stage_count)};
    do {
      insert(&s, s.count, (step){STEP_REQUEST, stages[s.stage + s.count].request});
    } while (below(4) == 0 && s.count < MAX_STEPS && s.stage + s.count < stage_count);
  }
  while (below(3) == 0) {
    lower(&s, below(s.count));
  }
  change(&s, below(s.count));
  return script_write(data, room, &s);
}
