/** The files of BLS12-381. Each names its scheme and kind, so only its size is left to compare. */

import { CONTAINER_OVERHEAD, SIZES as DAA_SIZES, GROUP_ID_BYTES } from "../constants/daa.js";
import { SIZES as EPID_SIZES, GID_BYTES, SIGNED_FILE_OVERHEAD } from "../constants/epid.js";
import { CA_SECRET_BYTES, SCALAR_BYTES } from "../constants/shared.js";
import { storedSizeOf } from "./daa-container.js";
import { COUNT_BYTES, type Counted, PLAIN_SIGNATURES, statedSize } from "./epid-layouts.js";
import { type HeaderKind, kindInHeader, OWN_HEADER_BYTES, schemeInHeader } from "./header.js";
import { type FileKind, type Scheme, SECRETS, type SecretKind } from "./kinds.js";
import { Evidence, type Match } from "./match.js";

const CURVE = "bls12-381";
const EPID = EPID_SIZES[CURVE];
const DAA = DAA_SIZES[CURVE];
/** What follows the fields of a signed file. EPID has a mark before the signature. */
const SIGNING_BYTES = { epid2: SIGNED_FILE_OVERHEAD, daa: CONTAINER_OVERHEAD - OWN_HEADER_BYTES };
/** The header, a version and a count. */
const LIST_BYTES = OWN_HEADER_BYTES + 2 * COUNT_BYTES;

interface Layout {
  /** Where it is not the header's name for it. */
  readonly kind?: FileKind;
  /** The sizes that the file may have, without a CA's signature. */
  sizes(bytes: Uint8Array): readonly number[];
  /** Whether a CA's signature follows. Absent for the kinds that have no signed form. */
  readonly signed?: boolean | "maybe";
}

const fixed = (...sizes: number[]): Layout => ({ sizes: () => sizes });
const counted = (layout: Counted): Layout => ({ sizes: (bytes) => [statedSize(bytes, layout)] });
const uncounted = (entry: number): Layout => ({
  sizes: ({ length }) => [length - (Math.abs(length - OWN_HEADER_BYTES) % entry)],
  signed: false,
});
const secret: Layout = { ...fixed(OWN_HEADER_BYTES + CA_SECRET_BYTES), kind: "secret" };

const LAYOUTS: { [Own in Scheme]: Record<HeaderKind<Own>, Layout> } = {
  epid2: {
    group: { ...fixed(EPID.GROUP_BYTES), signed: "maybe" },
    privRl: { ...counted([LIST_BYTES + GID_BYTES, SCALAR_BYTES]), signed: "maybe" },
    sigRl: { ...counted([LIST_BYTES + GID_BYTES, 2 * EPID.POINT_BYTES]), signed: "maybe" },
    groupRl: { ...counted([LIST_BYTES, GID_BYTES]), signed: "maybe" },
    verifierRl: counted([LIST_BYTES + GID_BYTES + EPID.POINT_BYTES, EPID.POINT_BYTES]),
    issuerKey: fixed(EPID.ISSUER_KEY_BYTES),
    joinRequest: fixed(EPID.PLAIN_REQUEST_BYTES),
    credential: fixed(EPID.CREDENTIAL_BYTES),
    key: fixed(EPID.KEY_BYTES),
    signature: counted(PLAIN_SIGNATURES[CURVE]),
    memberPrecomputation: fixed(EPID.MEMBER_PRECOMPUTATION_BYTES),
    joinSecret: secret,
  },
  daa: {
    signedGroup: {
      ...fixed(OWN_HEADER_BYTES + DAA.GROUP_KEY_BYTES, OWN_HEADER_BYTES + DAA.ISSUER_PUBLIC_BYTES),
      kind: "group",
      signed: true,
    },
    signedPrivRl: {
      ...counted([LIST_BYTES + GROUP_ID_BYTES, SCALAR_BYTES]),
      kind: "privRl",
      signed: true,
    },
    signedVerifierRl: {
      ...counted([LIST_BYTES + GROUP_ID_BYTES + DAA.POINT_BYTES, DAA.POINT_BYTES]),
      kind: "verifierRl",
      signed: true,
    },
    key: fixed(storedSizeOf("key", CURVE)),
    hostState: fixed(storedSizeOf("hostState", CURVE)),
    group: { ...fixed(DAA.GROUP_KEY_BYTES, DAA.ISSUER_PUBLIC_BYTES), signed: false },
    issuerKey: fixed(DAA.ISSUER_KEY_BYTES),
    joinRequest: fixed(DAA.REQUEST_BYTES),
    credential: fixed(DAA.CREDENTIAL_BYTES, DAA.ISSUED_BYTES),
    signature: fixed(DAA.SIGNATURE_BYTES, DAA.SIGNATURE_BYTES + DAA.POINT_BYTES),
    privRl: uncounted(SCALAR_BYTES),
    verifierRl: uncounted(DAA.POINT_BYTES),
    endorsementKey: fixed(OWN_HEADER_BYTES + DAA.POINT_BYTES),
    joinHello: fixed(DAA.HELLO_BYTES),
    joinChallenge: fixed(DAA.CHALLENGE_BYTES),
    joinResponse: fixed(DAA.RESPONSE_BYTES),
    pendingJoin: fixed(DAA.PENDING_BYTES),
    membership: fixed(DAA.MEMBERSHIP_BYTES),
    joinSecret: secret,
    seed: secret,
    endorsementSecret: secret,
  },
};

/** For a file whose header names this curve. A kind from a later release matches nothing. */
export function blsMatchesOf(bytes: Uint8Array): Match[] {
  const scheme = schemeInHeader(bytes) as Scheme;
  const name = kindInHeader(scheme, bytes) as string | undefined;
  const layout = (LAYOUTS[scheme] as Record<string, Layout>)[name ?? ""];
  if (!layout) return [];

  const sizes = layout.sizes(bytes);
  const fitsSigned = sizes.includes(bytes.length - SIGNING_BYTES[scheme]);
  const signed = layout.signed === "maybe" ? fitsSigned : layout.signed;
  const fits = signed ? fitsSigned : sizes.includes(bytes.length);
  const match: Match = {
    kind: layout.kind ?? (name as FileKind),
    scheme,
    evidence: fits ? Evidence.structure : Evidence.hint,
    ...(signed !== undefined && { signed }),
    ...(layout === secret && { described: SECRETS[name as SecretKind] }),
  };
  // With its credential beside it, DAA's join secret serves as a member key.
  const isBareKey = scheme === "daa" && name === "joinSecret";
  return isBareKey ? [match, { kind: "key", scheme, evidence: Evidence.none }] : [match];
}
