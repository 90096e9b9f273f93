/** The kinds of file, and what people call them. */

export const KINDS = {
  group: {
    name: "a group key",
    purpose: "The public key of a group. Members sign under it, and verifiers check against it",
  },
  ca: {
    name: "a CA certificate",
    purpose: "The trust anchor: the P-256 key that signs group keys and the issuer's lists",
  },
  privRl: {
    name: "a PrivRL",
    purpose: "Leaked member keys. A verifier refuses every signature that one of them makes",
  },
  sigRl: {
    name: "a SigRL",
    purpose: "Revoked signatures. A signer must prove that it made none of them",
  },
  groupRl: {
    name: "a GroupRL",
    purpose: "Revoked groups. A verifier refuses all their members",
  },
  verifierRl: {
    name: "a VerifierRL",
    purpose: "Pseudonyms that one verifier refuses under one basename",
  },
  signature: {
    name: "a signature",
    purpose: "It holds neither its group nor its message: verifying needs both",
  },
  key: {
    name: "a member key",
    purpose: "A device's private key. Whoever holds it can sign as that device",
  },
  issuerKey: {
    name: "an issuer key",
    purpose: "A group's private key. Whoever holds it can admit members",
  },
  secret: {
    name: "a 32-byte secret",
    purpose: "A CA key, a join secret or an issuer's nonce: nothing in the file says which",
  },
  joinRequest: {
    name: "a join request",
    purpose: "A device's answer to an issuer's nonce, for which it gets a credential",
  },
  credential: {
    name: "a credential",
    purpose: "An issuer's answer to a join request. With the join secret it forms a member key",
  },
  memberPrecomputation: {
    name: "a member's precomputation",
    purpose: "Pairing values that Intel's signer stores. They identify the member",
  },
  verifierPrecomputation: {
    name: "a verifier's precomputation",
    purpose: "Pairing values that Intel's verifier stores. Nothing authenticates them",
  },
  keyRevocationRequest: {
    name: "a request to revoke keys",
    purpose: "It asks the issuer to put whole member keys on the PrivRL",
  },
  signatureRevocationRequest: {
    name: "a request to revoke signatures",
    purpose: "It asks the issuer to put signatures, sent with their messages, on the SigRL",
  },
  groupRevocationRequest: {
    name: "a request to revoke groups",
    purpose: "It asks the issuer to put groups on the GroupRL",
  },
  bulkGroups: {
    name: "a bulk file of group keys",
    purpose: "Signed group keys, end to end. Each is a group file of its own",
  },
  bulkKeys: {
    name: "a bulk file of member keys",
    purpose: "Private keys for a production line, each with a product id and a key id",
  },
  hostState: {
    name: "a host's state",
    purpose: "The credential of a key that stays in a secure signer. It cannot sign alone",
  },
  joinHello: {
    name: "a join's hello",
    purpose: "A secure signer's two public keys, for which an issuer makes a challenge",
  },
  joinChallenge: {
    name: "a join's challenge",
    purpose:
      "An issuer's nonce, and a MAC key that only the holder of the endorsement key can open",
  },
  joinResponse: {
    name: "a join's response",
    purpose: "A secure signer's answer to a challenge, for which it gets a credential",
  },
  endorsementKey: {
    name: "an endorsement key",
    purpose: "The public key by which issuers know a secure signer",
  },
  pendingJoin: {
    name: "a pending join",
    purpose: "What an issuer keeps between a challenge and its response",
  },
  membership: {
    name: "a signer's membership",
    purpose: "What a secure signer keeps after its join. It holds the signing key",
  },
} as const;

/** @internal The files of kind "secret" that a header tells apart. */
export const SECRETS = {
  joinSecret: {
    name: "a join secret",
    purpose: "A device's secret while it joins. With the credential it forms a member key",
  },
  seed: {
    name: "a signer's seed",
    purpose: "The DAAseed, from which every signing key of a software signer follows",
  },
  endorsementSecret: {
    name: "an endorsement key's secret",
    purpose: "With it a software signer opens an issuer's challenge",
  },
} as const;

/** @internal */
export type SecretKind = keyof typeof SECRETS;

/** New kinds may be added. */
export type FileKind = keyof typeof KINDS;

/** A software signer or a device has "bn-p256" or "bls12-381", by its curve. New kinds may be added. */
export type EndorsementKeyKind = "bn-p256" | "p256" | "rsa2048" | "bls12-381";

/** The schemes that are supported, each by an entry point of its own. */
export type Scheme = "epid2" | "daa";

/** The last two are known only so that they can be refused by name. */
export type FileScheme = Scheme | "epid1.1" | "sgx";

export const SCHEME_NAMES = { epid2: "EPID 2.0", daa: "ECC-DAA" } as const;

const ORIGINS = {
  epid2: `of ${SCHEME_NAMES.epid2}`,
  daa: `of ${SCHEME_NAMES.daa}`,
  "epid1.1": "of EPID 1.1",
  sgx: "in SGX's dialect of EPID, which has 4-byte group ids",
};

/** `origin` is for a file that is not of the reader's scheme. */
export function nameOf(
  kind: FileKind,
  origin?: FileScheme,
  name: string = KINDS[kind].name,
): string {
  return origin ? `${name} ${ORIGINS[origin]}` : name;
}
