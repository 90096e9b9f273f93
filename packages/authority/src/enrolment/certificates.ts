/** The X.509 certificates by which a chip's maker vouches for an endorsement key. */

import { API_LIMITS, ApiError, areEqual, concatBytes } from "@anonattest/api";
import type { EndorsementKey } from "@anonattest/sdk/daa";
import { type Certificate, RSAPublicKey } from "pkijs";
import { isCa, nameOf, parseCertificate } from "./certificate-fields.js";
import { faultOfPath, pathsFrom } from "./certificate-paths.js";

export { readCertificates } from "./certificate-files.js";

const EC_PUBLIC_KEY = "1.2.840.10045.2.1";
const UNCOMPRESSED_POINT = 4;
const COORDINATE_BYTES = 32;
const BLS_POINT_BYTES = 48;
const TPM_SIZE_BYTES = 2;
const MODULUS_BYTES = 256;
/** What the TCG's template means by its default exponent. */
const RSA_EXPONENT = 65537n;

/** The subject of a root, as one line that is fit for a label. */
export function describeRoot(der: Uint8Array, input = "roots"): string {
  const root = parseCertificate(der);
  if (root && isCa(root)) return nameOf(root.subject);
  const cause = root
    ? `the certificate of ${nameOf(root.subject)} is not that of a CA`
    : "a root is not an X.509 certificate";
  const hint = "give the maker's root or intermediate CA certificate, not a device's own";
  throw new ApiError("bad-request", cause, hint, { input });
}

/** As a certificate has it. A public area ends in two coordinates that each follow their size. */
function pointOf({ kind, bytes }: Pick<EndorsementKey, "kind" | "bytes">): Uint8Array {
  if (kind === "bls12-381") return bytes.subarray(-BLS_POINT_BYTES);
  const x = bytes.subarray(-2 * COORDINATE_BYTES - TPM_SIZE_BYTES).subarray(0, COORDINATE_BYTES);
  return concatBytes(Uint8Array.of(UNCOMPRESSED_POINT), x, bytes.subarray(-COORDINATE_BYTES));
}

/** An RSA key's public area ends in its modulus. */
function certifies({ subjectPublicKeyInfo }: Certificate, { kind, bytes }: EndorsementKey) {
  const { algorithm, subjectPublicKey, parsedKey } = subjectPublicKeyInfo;
  if (kind === "rsa2048") {
    if (!(parsedKey instanceof RSAPublicKey)) return false;
    const modulus = parsedKey.modulus.valueBlock.valueHexView;
    const unsigned = modulus.subarray(modulus[0] === 0 ? 1 : 0);
    const isSameModulus = areEqual(unsigned, bytes.subarray(-MODULUS_BYTES));
    return isSameModulus && parsedKey.publicExponent.toBigInt() === RSA_EXPONENT;
  }
  const isSamePoint = areEqual(subjectPublicKey.valueBlock.valueHexView, pointOf({ kind, bytes }));
  return isSamePoint && algorithm.algorithmId === EC_PUBLIC_KEY;
}

const ORDER_HINT = "send the endorsement key's own certificate first, and then any intermediates";

const refusal = (cause: string, hint: string) =>
  new ApiError("endorsement-refused", cause, hint, { input: "certificates" });

function parseChain(chain: Uint8Array[]): Certificate[] {
  const most = API_LIMITS.certificatesPerChain;
  if (chain.length > most) {
    throw refusal(`the chain has more than ${most} certificates`, "leave out those not needed");
  }
  return chain.map((der, index) => {
    const certificate = parseCertificate(der);
    if (certificate) return certificate;
    throw refusal(`certificate ${index + 1} of the chain is not X.509`, ORDER_HINT);
  });
}

export interface RootSearch {
  /** In DER: the certificate of `key`, and then any intermediates in any order. Not trusted. */
  chain: Uint8Array[];
  /** In DER. Each is a trust anchor, whether or not it signed itself. */
  roots: Uint8Array[];
  key: EndorsementKey;
  now: Date;
}

/** The index of a root that vouches for `key`. Nothing is fetched, so no CRL is checked. */
export async function findRoot({ chain, roots, key, now }: RootSearch): Promise<number> {
  const [leaf, ...intermediates] = parseChain(chain);
  if (!leaf) throw refusal("no certificate was sent", ORDER_HINT);
  if (isCa(leaf)) throw refusal("the first certificate is that of a CA", ORDER_HINT);
  if (!certifies(leaf, key)) {
    const hint = `send the certificate of this signer's ${key.kind} endorsement key, or choose its other key with --endorsement-kind`;
    throw refusal("the first certificate is for another key than the endorsement key", hint);
  }
  const anchors = roots.map(parseCertificate);
  const usable = anchors.filter((anchor) => anchor !== undefined);
  let firstFault: string | undefined;
  for await (const path of pathsFrom(leaf, intermediates, usable)) {
    const fault = await faultOfPath(path, now);
    if (fault === undefined) return anchors.indexOf(path.at(-1));
    firstFault ??= fault;
  }
  if (firstFault) throw refusal(firstFault, "get a sound chain from the maker, or use a token");
  throw refusal(
    `no chain of signatures leads from the certificate, issued by ${nameOf(leaf.issuer)}, to an allowed root`,
    "send the intermediates too, or have the operator allow the maker's root",
  );
}
