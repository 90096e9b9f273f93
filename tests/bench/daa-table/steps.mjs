// The rows of Table 1 in Chen, Page and Smart, "On the Design and Implementation of an Efficient DAA
// Scheme": step, party, work, and the time that the paper prints, if it prints one. Two times are
// without and with a basename. The paper only numbers RSA-DAA's steps: the work is what ours do.

export const RSA_STEPS = {
  join: [
    ["1", "host", "hash the issuer's name to a base", "13.38 ms"],
    ["2", "TPM", "derive the key, U and NI", "25.73 s"],
    ["3", "issuer", "each rogue-list entry", "1.62 ms"],
    ["4.a", "TPM", "commit to masks", "30.15 s"],
    ["4.b", "issuer", "nonce, and encrypt to the TPM", "0.32 ms"],
    ["4.c", "host", "hash", "< 0.01 ms"],
    ["4.d", "TPM", "challenge", "< 0.01 s"],
    ["4.e", "TPM", "respond, and decrypt", "17.26 s"],
    ["4.f", "host", "send the proof"],
    ["4.g", "issuer", "check the proof", "46.15 ms"],
    ["5", "issuer", "find a prime, and certify", "138.08 ms"],
    ["6.a", "host", "nonce", "< 0.01 ms"],
    ["6.b", "issuer", "prove the credential", "30.61 ms"],
    ["6.c", "host", "check the credential", "72.99 ms"],
    ["7", "host", "pass v'' on"],
    ["8", "TPM", "keep v", "< 0.01 s"],
  ],
  sign: [
    ["1.a", "host", "choose the base", "2.03 / 13.33 ms"],
    ["1.b", "TPM", "check its order", "1.28 s"],
    ["2.a", "host", "T1 and T2", "71.69 ms"],
    ["2.b", "TPM", "pseudonym", "1.27 s"],
    ["3.a.i", "TPM", "commit to masks", "30.99 s"],
    ["3.a.ii", "host", "commit to masks", "144.19 ms"],
    ["3.b.i", "host", "hash", "0.04 ms"],
    ["3.b.ii", "TPM", "challenge", "< 0.01 s"],
    ["3.c.i", "TPM", "respond", "< 0.01 s"],
    ["3.c.ii", "host", "respond", "< 0.01 ms"],
    ["4", "host", "encode"],
  ],
  verify: [
    ["1", "verifier", "check the proof", "175.04 ms"],
    ["2", "verifier", "check two orders", "3.99 ms"],
    ["3", "verifier", "check the basename", "13.31 ms"],
    ["4", "verifier", "each rogue-list entry", "1.61 ms"],
  ],
};

export const ECC_STEPS = {
  join: [
    ["Issuer Request", "issuer", "encrypt to the TPM", "1.14 ms"],
    ["TPM Response", "TPM", "derive the key, decrypt, prove", "2.77 s"],
    ["Host Relay", "host", "check the TPM's answers"],
    ["Issuer Response", "issuer", "check, certify, prove", "4.16 ms"],
    ["TPM Open", "TPM", "check the issuer's proof", "1.12 s"],
    ["Host Verify", "host", "check that proof and the pairings", "46.08 ms"],
  ],
  sign: [
    ["Start Sign", "host", "randomize, check the TPM's proof", "4.09 / 6.53 ms"],
    ["TPM Sign", "TPM", "prove", "3.34 s"],
  ],
  verify: [["Verify", "verifier", "proof and pairings", "47.19 / 48.31 ms"]],
};
