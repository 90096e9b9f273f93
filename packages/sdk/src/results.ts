/** Every outcome that the core or the SDK can report, with its wording. */

/** Indexed by the upper byte of a result code. 0 to 8 are also the command line's exit codes. */
const STATUSES = [
  "valid",
  "invalid",
  "revoked-group",
  "revoked-key",
  "revoked-signature",
  "revoked-pseudonym",
  "list-mismatch",
  "untrusted",
  "malformed",
  "refused",
] as const;

/** The codes of core/include/anonattest/result.h. A reason is the code's name in kebab case. */
const CORE_RESULTS = {
  ok: {
    code: 0x000,
    explanation: "an unrevoked member of the group signed this message",
    hint: "",
  },

  "signature-encoding": {
    code: 0x101,
    explanation: "the signature holds a point off the curve or a value out of range",
    hint: "it was damaged or forged: have the device sign again",
  },
  "signature-identity": {
    code: 0x102,
    explanation: "the signature holds the identity point, which no honest member sends",
    hint: "treat it as a forgery",
  },
  "basename-mismatch": {
    code: 0x103,
    explanation: "the signature was not made under this basename",
    hint: "sign and verify with exactly the same basename",
  },
  "challenge-mismatch": {
    code: 0x104,
    explanation: "no member of this group made this signature for this message",
    hint: "check that the group is the signer's, and the message the same byte for byte",
  },
  "join-encoding": {
    code: 0x105,
    explanation: "the join request holds a value that is out of range",
    hint: "have the device make a new request",
  },
  "join-base": {
    code: 0x106,
    explanation: "the split join request names a base of another group",
    hint: "give the device this issuer's group file",
  },
  "join-proof": {
    code: 0x107,
    explanation: "the join request does not answer this nonce for this group",
    hint: "use the nonce and the group file that the device was sent",
  },
  "key-other-group": {
    code: 0x108,
    explanation: "the key or credential belongs to another group",
    hint: "use the group file that it was issued with",
  },
  "key-invalid": {
    code: 0x109,
    explanation:
      "the key or credential does not fit the group key, or the two do not belong together",
    hint: "check that it is undamaged and was issued for this group",
  },
  "credential-mismatch": {
    code: 0x10a,
    explanation: "this group's issuer did not make the credential",
    hint: "check that the group is the one that the member joined",
  },
  "join-sealed": {
    code: 0x10b,
    explanation:
      "the challenge was made for another endorsement key or signing key, or was changed",
    hint: "send the issuer this signer's hello, and answer the challenge that it returns",
  },
  "join-nonce": {
    code: 0x10c,
    explanation:
      "the response is to no outstanding challenge: that was spent, has expired or was never made",
    hint: "begin the join again",
  },
  "join-tag": {
    code: 0x10d,
    explanation: "the response is not from the holder of the endorsement key",
    hint: "it was changed or forged: begin the join again",
  },
  "signer-proof": {
    code: 0x10e,
    explanation: "the secure signer's proof does not hold",
    hint: "check that it is the signer that joined, with the same issuer name and counter",
  },

  "group-listed": {
    code: 0x201,
    explanation: "the whole group is on the GroupRL",
    hint: "the device must join another group",
  },
  "key-listed": {
    code: 0x301,
    explanation: "the signer's key is on the PrivRL",
    hint: "the key has leaked: the device needs a new one",
  },
  "proof-failed": {
    code: 0x401,
    explanation: "the signer did not prove that it is absent from the SigRL",
    hint: "it is revoked, or its proofs were damaged or made against another list",
  },
  "member-listed": {
    code: 0x402,
    explanation: "this member made a signature that is on the SigRL, so it does not sign",
    hint: "ask the issuer to lift the entry or to admit the device again",
  },
  "pseudonym-listed": {
    code: 0x501,
    explanation: "the signer's pseudonym is on the VerifierRL",
    hint: "remove the entry to admit the signer again",
  },

  "list-other-group": {
    code: 0x601,
    explanation: "the list belongs to another group",
    hint: "use the list that was published with this group file",
  },
  "list-needs-basename": {
    code: 0x602,
    explanation: "a VerifierRL applies only under a basename",
    hint: "give the basename that the list was made for",
  },
  "list-other-basename": {
    code: 0x603,
    explanation: "the VerifierRL was made for another basename",
    hint: "give the basename that the list was made for",
  },
  "sig-rl-version": {
    code: 0x604,
    explanation: "the signer and the verifier hold different versions of the SigRL",
    hint: "give both the current list, and sign again if it was the signer that lacked it",
  },
  "sig-rl-count": {
    code: 0x605,
    explanation: "the signature does not hold one proof for each entry of the SigRL",
    hint: "send the device this list and have it sign again",
  },
  "list-older": {
    code: 0x606,
    explanation: "the version is lower than that of the current list",
    hint: "versions only rise: use a higher one",
  },
  "list-conflict": {
    code: 0x607,
    explanation: "the list has the version of the current one, but other entries",
    hint: "publish each change under a higher version",
  },

  "ca-signature": {
    code: 0x701,
    explanation: "the file was not signed by this CA, or was changed afterwards",
    hint: "check that the certificate is the issuer's, and fetch the file again",
  },

  "file-size": {
    code: 0x801,
    explanation: "no file of the expected type has this size",
    hint: "check that it is the right file, complete, and binary rather than text",
  },
  "file-header": {
    code: 0x802,
    explanation: "the header is not that of a file of the expected type",
    hint: "check that no two files were swapped; EPID 1.1 is not supported",
  },
  "file-unsigned": {
    code: 0x803,
    explanation: "the file is not signed, so the CA cannot vouch for it",
    hint: "use the signed file, or leave out the CA to accept it unauthenticated",
  },
  "ca-certificate": {
    code: 0x804,
    explanation: "the file is not a CA certificate",
    hint: "use the issuer's 324-byte certificate, usually named cacert.bin",
  },
  "group-schema": {
    code: 0x805,
    explanation: "the group id has an unknown schema",
    hint: "the first hex digit of a group id must be 0",
  },
  "group-hash": {
    code: 0x806,
    explanation: "the group id names a hash that is not supported",
    hint: "the fourth hex digit of a group id must be 0, 1, 2 or 3",
  },
  "group-point": {
    code: 0x807,
    explanation: "the group key holds a point that is off its curve or is the identity",
    hint: "the file is damaged or unsafe: ask the issuer for it again",
  },
  "group-subgroup": {
    code: 0x808,
    explanation: "the group key holds a point outside its subgroup",
    hint: "no honest issuer makes such a key: do not use it",
  },
  "list-count": {
    code: 0x809,
    explanation: "the list's entry count disagrees with its size",
    hint: "check that it is the right kind of list, and complete",
  },
  "list-entry": {
    code: 0x80a,
    explanation: "a list entry is out of range, off the curve or the identity",
    hint: "no honest issuer publishes such an entry: ask for a sound list",
  },
  "signature-size": {
    code: 0x80b,
    explanation: "no signature of the group's scheme has this size and layout",
    hint: "check that the signature is complete, and binary rather than text",
  },
  "key-size": {
    code: 0x80c,
    explanation: "no key or credential of the expected kind has this size",
    hint: "check that it is complete, and of the group's scheme",
  },
  "key-encoding": {
    code: 0x80d,
    explanation: "the key or credential holds a value that is out of range",
    hint: "it is damaged, or not a key: restore it from its source",
  },
  "join-size": {
    code: 0x80e,
    explanation: "no join message of the expected kind has this size",
    hint: "check that it is complete, and the one that this step of the join takes",
  },
  precomputation: {
    code: 0x80f,
    explanation: "the stored pairing values do not decode",
    hint: "leave them out, and they are computed again",
  },
  "signature-field": {
    code: 0x810,
    explanation: "a point or scalar of the signature does not decode",
    hint: "it was damaged or forged: have the device sign again",
  },
  "group-proof": {
    code: 0x811,
    explanation: "the issuer's proof of its key does not hold",
    hint: "the file is damaged or unsafe: ask the issuer for it again",
  },
  "format-version": {
    code: 0x812,
    explanation: "the format's version is unknown to this release",
    hint: "it is damaged, or needs a later release of anonattest",
  },
  "endorsement-key": {
    code: 0x813,
    explanation: "the endorsement key is not a valid key of a supported kind",
    hint: "use a TPM's standard P-256 or RSA-2048 endorsement key, or a software signer's",
  },
  "signing-key": {
    code: 0x814,
    explanation: "the signing key is not a DAA key that stays in its chip",
    hint: "have the signer create its key from the standard template",
  },
  "file-curve": {
    code: 0x815,
    explanation: "the file lacks the header of BLS12-381: it is of FP256BN, or damaged",
    hint: "the curves do not mix, and no file converts: use those that were made for this group",
  },

  "basename-reserved": {
    code: 0x901,
    explanation: "under this basename the issuer could recognise the member",
    hint: "choose another basename",
  },
  "presignature-spent": {
    code: 0x902,
    explanation: "the presignature was used or wiped before",
    hint: "make a new one for each signature",
  },
  "presignature-mismatch": {
    code: 0x903,
    explanation: "the presignature was made for another key or basename",
    hint: "use it with the member and the basename that it was made with",
  },
  entropy: {
    code: 0x904,
    explanation: "the random number generator is missing or dead",
    hint: "run where globalThis.crypto.getRandomValues works",
  },
  memory: {
    code: 0x905,
    explanation: "there is not enough memory for this call",
    hint: "use a shorter message or shorter lists",
  },
  argument: {
    code: 0x906,
    explanation: "the core was given objects that do not belong together",
    hint: "this is a fault in anonattest: please report it",
  },
  "accelerator-fault": {
    code: 0x907,
    explanation: "the device's accelerator reported an error, or did not finish",
    hint: "reset the device and try again; if it recurs, use firmware without the accelerator",
  },
  "group-unproven": {
    code: 0x908,
    explanation: "the group key comes without the issuer's proof, on which anonymity rests",
    hint: "join with the issuer's 354-byte public key, bare or signed",
  },
  "message-nonce": {
    code: 0x909,
    explanation: "the nonce is too long, or was given with a raw message",
    hint: "use a nonce of at most 65,535 bytes, and none with a raw message",
  },
  "text-reserved": {
    code: 0x90a,
    explanation: "the text begins as an envelope does, so the issuer could make a signature of it",
    hint: "ask for another text: an honest issuer has no need of this one",
  },
  "key-kind": {
    code: 0x90b,
    explanation: "BLS12-381 has no split or compressed keys",
    hint: "use a plain key, or a group on FP256BN",
  },
} as const;

/** What the SDK finds for itself. Their codes count down from 0xff, away from the core's. */
const SDK_RESULTS = {
  "list-unsupported": {
    code: 0x6ff,
    explanation:
      "ECC-DAA cannot revoke by signature or by group, so it has no SigRL and no GroupRL",
    hint: "revoke a leaked key with a PrivRL or a pseudonym with a VerifierRL, or stop loading the group",
  },
  "unknown-group": {
    code: 0x7ff,
    explanation: "no group with this id is in the verifier set",
    hint: "add the group to the set, or check the id that the device sent",
  },
  "endorsement-unknown": {
    code: 0x7fe,
    explanation: "the issuer does not admit this endorsement key",
    hint: "have the issuer's operator allow the key's fingerprint",
  },
  "too-large": {
    code: 0x8ff,
    explanation: "the input is larger than the limit",
    hint: "check that it is the right input; sign the digest of a long message instead",
  },
  wiped: {
    code: 0x9ff,
    explanation: "the secret key was wiped",
    hint: "create the object again from its key",
  },
  "webassembly-unavailable": {
    code: 0x9fe,
    explanation: "this runtime cannot compile WebAssembly with SIMD",
    hint: "use Node 20 or a current browser, and allow 'wasm-unsafe-eval' in a page's CSP",
  },
  "queue-full": {
    code: 0x9fd,
    explanation: "the pool already holds as many verifications as maxQueue allows",
    hint: "try again later, raise maxQueue, or use verifyMany, which waits for room",
  },
  "pool-closed": {
    code: 0x9fc,
    explanation: "the pool was closed",
    hint: "create another pool",
  },
  "worker-failed": {
    code: 0x9fb,
    explanation: "each worker that was given this verification died",
    hint: "check the process's memory limit; the pool itself still works",
  },
  "group-exists": {
    code: 0x9fa,
    explanation: "a group with this id is already in the verifier set",
    hint: "update its lists through set.get(groupId), or delete it first",
  },
  "admit-missing": {
    code: 0x9f9,
    explanation: "the issuer has no way to tell which endorsement keys to trust",
    hint: "give createIssuer an admit function",
  },
  "not-joined": {
    code: 0x9f8,
    explanation: "there is no credential to sign with",
    hint: "join first, or load the host with the state that it exported",
  },
  "webcrypto-unavailable": {
    code: 0x9f7,
    explanation: "this runtime has no crypto.subtle, which a key's fingerprint needs",
    hint: "use Node 20 or later, or serve the page over HTTPS or from localhost",
  },
  "curve-unsupported": {
    code: 0x9f6,
    explanation: "no TPM has BLS12-381, only FP256BN",
    hint: "use a software signer or a device, or a group on FP256BN",
  },
  "curve-not-loaded": {
    code: 0x9f5,
    explanation: "the module of this file's curve has not been loaded",
    hint: "give createCa the option curve, as curveOf(file) names it",
  },
  "tpm-name": {
    code: 0x9ef,
    explanation: "this is not the name of a TPM",
    hint: "use a path such as /dev/tpmrm0, unix:PATH or tcp:HOST:PORT",
  },
  "tpm-unavailable": {
    code: 0x9ee,
    explanation: "the TPM cannot be reached",
    hint: "check that it runs, and try again",
  },
  "tpm-reply": {
    code: 0x9ed,
    explanation: "the TPM's reply cannot be used",
    hint: "check that the name is that of a TPM 2.0, and not of swtpm's control channel",
  },
  "tpm-refused": {
    code: 0x9ec,
    explanation: "the TPM refused a command",
    hint: "look its response code up in part 2 of the TPM 2.0 specification",
  },
  "tpm-basename": {
    code: 0x9eb,
    explanation: "the basename is too long for a TPM",
    hint: "agree on a shorter basename with the verifier, such as the digest of this one",
  },
  "tpm-closed": {
    code: 0x9ea,
    explanation: "the TPM signer was closed",
    hint: "create another: it will have the same key",
  },
} as const;

const RESULTS = { ...CORE_RESULTS, ...SDK_RESULTS };

/** A status word, or "refused" where the call was at fault and not the data. */
export type ErrorCode = Exclude<(typeof STATUSES)[number], "valid">;
export type Status = Exclude<(typeof STATUSES)[number], "refused">;
/** The check that decided. A reason keeps its meaning for ever, but new ones may be added. */
export type Reason = keyof typeof RESULTS;

export interface Outcome {
  readonly status: Status | ErrorCode;
  readonly reason: Reason;
  readonly explanation: string;
  readonly hint: string;
}

export const OK = 0;

const REASONS = new Map<number, Reason>(
  Object.entries(RESULTS).map(([reason, { code }]) => [code, reason as Reason]),
);

export function reasonOf(code: number): Reason {
  return REASONS.get(code) ?? "argument";
}

/**
 * Puts a result code of the C library into words, such as one that a device sent.
 *
 * @example
 * const { status, reason, explanation, hint } = explainResult(0x606);
 */
export function explainResult(code: number): Outcome {
  return outcomeOf(reasonOf(code));
}

export function outcomeOf(reason: Reason): Outcome {
  const { code, explanation, hint } = RESULTS[reason];
  return { status: STATUSES[code >> 8] ?? "refused", reason, explanation, hint };
}
