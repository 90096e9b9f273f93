/* The probe's operations on the static functions that only DAA uses, apart from its sums. */

/* clang-format off */
#define PART_OPERATIONS(X)                                                                         \
  X(twist_map) X(aes_cfb) X(hmac) X(rsa_encrypt) X(rsa_oaep_encrypt) X(p256_agree) X(wrap)
/* clang-format on */

/* Gives the point on our twist, and then on the wire again. */
static void run_twist_map(void) {
  uint8_t wire[1 + G2_BYTES];
  reader in = {take(sizeof wire), 1};
  g2 point;
  read_twist_point(&point, &in);
  require(in.sound);
  give_g2(&point);
  (void)write_twist_point(wire, &point);
  give(wire, sizeof wire);
}

static void run_aes_cfb(void) {
  uint8_t out[8 * AES_BYTES];
  const uint8_t *key = take(AES_BYTES);
  const bool decrypt = take_byte();
  const anonattest_bytes in = take_sized();
  require(in.size <= sizeof out);
  aes_cfb(out, in.data, in.size, key, decrypt);
  give(out, in.size);
}

/* The key, and the message in two parts. */
static void run_hmac(void) {
  uint8_t tag[SHA256_BYTES];
  const uint8_t *key = take(SHA256_BYTES);
  const anonattest_bytes first = take_sized();
  hmac(tag, key, INPUTS(first, take_sized()));
  give(tag, sizeof tag);
}

static void run_rsa_encrypt(void) {
  uint8_t block[RSA_BYTES];
  memcpy(block, take(sizeof block), sizeof block);
  rsa_encrypt(block, take(RSA_BYTES));
  give(block, sizeof block);
}

static void run_rsa_oaep_encrypt(void) {
  uint8_t block[RSA_BYTES];
  const uint8_t *modulus = take(RSA_BYTES);
  const anonattest_bytes label = take_sized();
  const uint8_t *message = take(SHA256_BYTES);
  rsa_oaep_encrypt(block, modulus, label, message, take(SHA256_BYTES));
  give(block, sizeof block);
}

/* Gives whether the peer is a point, and if so both results. */
static void run_p256_agree(void) {
  uint8_t points[2][64];
  const uint8_t *scalar = take(32);
  const uint8_t *peer = take(64);
  const bool is_point = anonattest_p256_is_point(peer);
  give_byte(is_point);
  if (is_point) {
    anonattest_p256_agree(points[0], points[1], scalar, peer);
    give((const uint8_t *)points, sizeof points);
  }
}

/* A hello, the ephemeral key and the MAC key. Gives the blob and the secret. */
static void run_wrap(void) {
  uint8_t blob[ANONATTEST_DAA_BLOB_BYTES];
  uint8_t secret[TPM_POINT_BYTES];
  uint8_t seed[SEED_BYTES];
  greeting signer;
  fp ephemeral;
  const anonattest_bytes hello = take_sized();
  require(hello_decode(&signer, hello) == ANONATTEST_OK);
  take_fp(&ephemeral);
  send_seed_on_curve(secret, seed, &signer, &ephemeral);
  seal(blob, take(ANONATTEST_DAA_MAC_KEY_BYTES), seed, hello.data);
  give(blob, sizeof blob);
  give(secret, sizeof secret);
}
