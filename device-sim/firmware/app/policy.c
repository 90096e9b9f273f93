#include "policy.h"

static bool is_listed(const basename_policy *policy, const uint8_t digest[SHA256_BYTES]) {
  for (size_t i = 0; i < policy->count; i++) {
    if (bytes_equal(policy->digests[i], digest, SHA256_BYTES)) {
      return true;
    }
  }
  return false;
}

static device_result add_basename(basename_policy *policy, anonattest_bytes basename) {
  uint8_t digest[SHA256_BYTES];
  digest_of(digest, &basename, 1);
  if (is_listed(policy, digest)) {
    return ANONATTEST_OK;
  }
  if (policy->count == MAX_BASENAMES) {
    return DEVICE_TOO_LARGE;
  }
  memcpy(policy->digests[policy->count++], digest, SHA256_BYTES);
  policy->kind = POLICY_LISTED;
  return ANONATTEST_OK;
}

device_result policy_read(basename_policy *policy, const fields *given) {
  memset(policy, 0, sizeof *policy);
  if (field(given, FIELD_ANY_BASENAME) != NULL) {
    policy->kind = POLICY_ANY;
    return field(given, FIELD_BASENAME) == NULL ? ANONATTEST_OK : DEVICE_BAD_REQUEST;
  }
  anonattest_bytes rest = given->body;
  anonattest_bytes value;
  for (uint8_t tag = 0; field_take(&tag, &value, &rest);) {
    if (tag == FIELD_BASENAME) {
      TRY(add_basename(policy, value));
    }
  }
  return ANONATTEST_OK;
}

/* Neither lists a basename twice. */
bool policies_agree(const basename_policy *a, const basename_policy *b) {
  bool agree = a->kind == b->kind && a->count == b->count;
  for (size_t i = 0; agree && i < a->count; i++) {
    agree = is_listed(b, a->digests[i]);
  }
  return agree;
}

device_result policy_check(const basename_policy *policy, const anonattest_bytes *basename) {
  if (basename == NULL || policy->kind == POLICY_ANY) {
    return ANONATTEST_OK;
  }
  uint8_t digest[SHA256_BYTES];
  digest_of(digest, basename, 1);
  return is_listed(policy, digest) ? ANONATTEST_OK : DEVICE_BASENAME_DENIED;
}
