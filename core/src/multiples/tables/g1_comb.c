/* Multiples of fixed points of G1. */
#include "multiples/multiples.h"

#define FIELD fqv
#include "curve/invert_all_impl.h"

/* Entries are made affine this many at a time. It divides the size of every block. */
#define COMB_BATCH 32

static const comb_shape G1_COMB_SHAPES[] = {
    [SCALARS_SECRET] = {.blocks = 11, .teeth = SECRET_TEETH, .spacing = 4},
    [SCALARS_PUBLIC] = {.blocks = 4, .teeth = 8, .spacing = 8},
};

/* Stores entries `first` onwards of one block, for `count` combs. */
INTERNAL void g1_comb_store(g1_comb *r, size_t count, size_t block_start, size_t first,
                            const g1v entries[COMB_BATCH]) {
  fqv z[COMB_BATCH];
  fqv z_inverse[COMB_BATCH];
  for (size_t i = 0; i < COMB_BATCH; i++) {
    z[i] = entries[i].z;
  }
  fqv_invert_all(z_inverse, z, COMB_BATCH);
  for (size_t i = 0; i < COMB_BATCH; i++) {
    g1 affine[LANES];
    g1v_store_scaled(affine, count, &entries[i], &z_inverse[i]);
    for (size_t lane = 0; lane < count; lane++) {
      r[lane].entry[block_start + gray_code(first + i)] = affine[lane];
    }
  }
}

/* Fills one block, and advances `tooth` from its first tooth to that of the next. No entry is the
 * identity: each is an odd multiple of the first tooth, far below p. */
OUTLINED void g1_comb_build_block(g1_comb *r, size_t count, comb_shape shape, size_t block,
                                  g1v *tooth) {
  g1v doubled[MAX_TEETH]; /* what turning each tooth from - to + adds */
  g1v entry;              /* at first, with every tooth - but the last */
  g1v_set_identity(&entry);
  for (size_t j = 0; j < shape.teeth; j++) {
    g1v signed_tooth = *tooth;
    fqv_negate_lanes(&signed_tooth.y, j + 1 < shape.teeth ? ALL_LANES : 0);
    g1v_add(&entry, &entry, &signed_tooth);
    g1v_double(&doubled[j], tooth);
    *tooth = doubled[j];
    for (size_t i = 1; i < shape.spacing; i++) {
      g1v_double(tooth, tooth);
    }
  }

  const size_t size = comb_block_entries(shape);
  g1v batch[COMB_BATCH];
  for (size_t n = 0; n < size; n++) {
    if (n > 0) {
      g1v *turn = &doubled[gray_tooth(n)];
      g1v_add(&entry, &entry, turn);
      fqv_neg(&turn->y, &turn->y); /* the next turn of this tooth goes back */
    }
    batch[n % COMB_BATCH] = entry;
    if ((n + 1) % COMB_BATCH == 0) {
      g1_comb_store(r, count, block * size, n + 1 - COMB_BATCH, batch);
    }
  }
}

INTERNAL void g1_combs_build(g1_comb *r, const g1 *const *points, size_t count, secrecy scalars) {
  const comb_shape shape = G1_COMB_SHAPES[scalars];
  CHECK(shape.blocks * comb_block_entries(shape) <= G1_COMB_ENTRIES);
  memset(r, 0, count * sizeof *r);
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    const g1 *bases[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      bases[lane] = points[first + smaller(lane, lanes - 1)];
    }
    g1v tooth;
    g1v_gather(&tooth, bases);
    for (size_t block = 0; block < shape.blocks; block++) {
      g1_comb_build_block(r + first, lanes, shape, block, &tooth);
    }
  }
  for (size_t i = 0; i < count; i++) {
    r[i].scalars = scalars;
  }
}

OUTLINED void g1_comb_scan(g1 *r, const g1 *block, uint32_t index) {
  scan_block(r, sizeof *r, block, sizeof *block, index);
}

/* Each lane of r is its term of the row. Lane 0 has one; a lane without repeats it. */
OUTLINED void comb_multiples(g1v *r, const term_row *row, secrecy scalars) {
  const comb_shape shape = G1_COMB_SHAPES[scalars];
  const size_t size = comb_block_entries(shape);
  const g1_comb *combs[LANES];
  plus_minus digits[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    const g1_term *term = row->term[lane] ? row->term[lane] : row->term[0];
    CHECK(term->comb->scalars == scalars);
    combs[lane] = term->comb; /* NOLINT(clang-analyzer-core.NullDereference): lane 0 has a term */
    plus_minus_from(&digits[lane], term->scalar, comb_length(shape));
  }

  g1 scanned[LANES];
  fqv x;
  fqv y;
  g1v_set_identity(r);
  for (size_t offset = shape.spacing; offset-- > 0;) {
    for (size_t block = 0; block < shape.blocks; block++) {
      const g1 *entries[LANES];
      lane_set negative = 0;
      for (size_t lane = 0; lane < LANES; lane++) {
        const digit d = comb_digit(&digits[lane], shape, block, offset);
        const g1 *table = combs[lane]->entry + block * size;
        if (scalars == SCALARS_PUBLIC) {
          entries[lane] = &table[d.index];
        } else {
          g1_comb_scan(&scanned[lane], table, d.index);
          entries[lane] = &scanned[lane];
        }
        negative |= d.negative << lane;
      }
      g1v_gather_affine(&x, &y, entries);
      fqv_negate_lanes(&y, negative);
      g1v_add_affine(r, r, &x, &y);
    }
    if (offset > 0) {
      g1v_double(r, r);
    }
  }
  WIPE(digits);
  WIPE(scanned);
  WIPE(x);
  WIPE(y);
}
