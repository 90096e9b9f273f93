# What the sizes in the report hold. EPID's names lack the prefix anonattest_epid_.

# All that a device calls to join and to sign.
set(MEMBER_ENTRY_POINTS
  group_size group_load group_id join_secret join_request join_finish member_size member_load
  list_open signature_size sign)

# What presigning, streaming, the issuer and the verifier add.
set(LIBRARY_ENTRY_POINTS
  presignature_size presign sign_presigned sign_stream
  group_create issuer_size issuer_load issue_credential issue_key issue_compressed_key
  hash_basename verify)

# DAA's secure signer: all that it calls to make its keys, to join through the endorsement channel
# and to prove. These and the next lack the prefix anonattest_daa_.
set(DAA_SIGNER_ENTRY_POINTS
  secret_create derive_key signer_hello signer_respond signer_accept signer_prove)

# What a whole member adds.
set(DAA_MEMBER_ENTRY_POINTS group_size group_load group_key group_is_proven credential_check sign)
