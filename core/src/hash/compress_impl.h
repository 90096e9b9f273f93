/* The compression function, included once for each word size. The includer defines COMPRESS, WORD,
 * LOAD_WORD, ROUND_CONSTANTS, and SIGMAS: the shifts of the four sigma functions, in the order of
 * FIPS 180-4.
 */
static void COMPRESS(WORD state[8], const uint8_t *block) {
  static const uint8_t s[4][3] = SIGMAS;
#define ROTATE(x, n) ((x) >> (n) | (x) << (8 * sizeof(WORD) - (n)))
#define BIG_SIGMA(x, i) (ROTATE(x, s[i][0]) ^ ROTATE(x, s[i][1]) ^ ROTATE(x, s[i][2]))
#define SMALL_SIGMA(x, i) (ROTATE(x, s[i][0]) ^ ROTATE(x, s[i][1]) ^ (x) >> s[i][2])
  WORD w[COUNT_OF(ROUND_CONSTANTS)];
  for (size_t i = 0; i < 16; i++) {
    w[i] = LOAD_WORD(block + i * sizeof(WORD));
  }
  for (size_t i = 16; i < COUNT_OF(w); i++) {
    w[i] = w[i - 16] + SMALL_SIGMA(w[i - 15], 2) + w[i - 7] + SMALL_SIGMA(w[i - 2], 3);
  }
  WORD a = state[0];
  WORD b = state[1];
  WORD c = state[2];
  WORD d = state[3];
  WORD e = state[4];
  WORD f = state[5];
  WORD g = state[6];
  WORD h = state[7];
  for (size_t i = 0; i < COUNT_OF(w); i++) {
    const WORD t1 = h + BIG_SIGMA(e, 1) + (g ^ (e & (f ^ g))) + ROUND_CONSTANTS[i] + w[i];
    const WORD t2 = BIG_SIGMA(a, 0) + ((a & b) | (c & (a | b)));
    h = g;
    g = f;
    f = e;
    e = d + t1;
    d = c;
    c = b;
    b = a;
    a = t1 + t2;
  }
  const WORD mixed[8] = {a, b, c, d, e, f, g, h};
  for (size_t i = 0; i < 8; i++) {
    state[i] += mixed[i];
  }
}

#undef ROTATE
#undef BIG_SIGMA
#undef SMALL_SIGMA
#undef COMPRESS
#undef WORD
#undef LOAD_WORD
#undef ROUND_CONSTANTS
#undef SIGMAS
