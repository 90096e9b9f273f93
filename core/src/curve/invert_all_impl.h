/* Montgomery's trick, included once for each FIELD: `count` inverses for the price of one.
 * No element is zero, all have magnitude 1, and `r` is apart from `a`. */
INTERNAL void PASTE(FIELD, _invert_all)(FIELD *r, const FIELD *a, size_t count) {
  r[0] = a[0];
  for (size_t i = 1; i < count; i++) {
    PASTE(FIELD, _mul)(&r[i], &r[i - 1], &a[i]);
  }
  FIELD inverse; /* of a[0] ... a[i] */
  PASTE(FIELD, _invert)(&inverse, &r[count - 1]);
  for (size_t i = count - 1; i > 0; i--) {
    PASTE(FIELD, _mul)(&r[i], &inverse, &r[i - 1]);
    PASTE(FIELD, _mul)(&inverse, &inverse, &a[i]);
  }
  r[0] = inverse;
}
#undef FIELD
