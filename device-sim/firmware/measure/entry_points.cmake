# What the sizes in the report hold. Each name lacks the prefix anonattest_epid_.

# All that a device calls to join and to sign.
set(MEMBER_ENTRY_POINTS
  group_size group_load group_id join_secret join_request join_finish member_size member_load
  list_open signature_size sign)

# What presigning, streaming, the issuer and the verifier add.
set(LIBRARY_ENTRY_POINTS
  presignature_size presign sign_presigned sign_stream
  group_create issuer_size issuer_load issue_credential issue_key issue_compressed_key
  hash_basename verify)
