const HAS_SCALAR = 1;
const HAS_COMB = 2;

const counted = (items, encode) => [items.length, items.map(encode)];

function encodeTerm({ index, scalar, comb }) {
  const flags = comb ? HAS_COMB : 0;
  return scalar === undefined ? [index, flags] : [index, flags | HAS_SCALAR, scalar];
}

/**
 * For calls of g1_sums or g1_sums_vartime. A call is a list of sums, and a sum a list of terms. A
 * term's `index` is into `points`, and the one after the last is the identity.
 */
export function sumsOperands(scalars, points, calls) {
  const operands = calls.map((sums) => counted(sums, (terms) => counted(terms, encodeTerm)));
  return [scalars === "public", points.length, points, operands];
}
