/**
 * Certification paths (RFC 5280, section 6). PKI.js checks each signature and judges each path, but
 * does not search for paths: its search never leaves a loop of cross-signed CAs, gives up at the
 * first dead end, and may take another certificate for the leaf. It also ignores path lengths and
 * unknown critical extensions, so those are checked here.
 */

import { type Certificate, CertificateChainValidationEngine } from "pkijs";
import { constraintsOf, isCa, nameOf } from "./certificate-fields.js";

/** A leaf, then the issuer of each in turn, and last a trust anchor. */
type Path = Certificate[];

const UNDERSTOOD_EXTENSIONS = new Set([
  "2.5.29.15", // keyUsage
  "2.5.29.17", // subjectAltName
  "2.5.29.19", // basicConstraints
  "2.5.29.30", // nameConstraints
  "2.5.29.32", // certificatePolicies
  "2.5.29.33", // policyMappings
  "2.5.29.36", // policyConstraints
  "2.5.29.37", // extKeyUsage
  "2.5.29.54", // inhibitAnyPolicy
]);

async function isIssuedBy(certificate: Certificate, issuer: Certificate): Promise<boolean> {
  try {
    return certificate.issuer.isEqual(issuer.subject) && (await certificate.verify(issuer));
  } catch {
    return false;
  }
}

/** Each path whose names and signatures hold. No signature is checked twice under one key. */
export function pathsFrom(
  leaf: Certificate,
  intermediates: Certificate[],
  anchors: Certificate[],
): AsyncGenerator<Path> {
  const candidates = [...anchors, ...intermediates];
  const known = new Map<Certificate, Certificate[]>();

  async function issuersOf(certificate: Certificate): Promise<Certificate[]> {
    let issuers = known.get(certificate);
    if (!issuers) {
      const holds = await Promise.all(candidates.map((one) => isIssuedBy(certificate, one)));
      issuers = candidates.filter((_, index) => holds[index]);
      known.set(certificate, issuers);
    }
    return issuers;
  }

  async function* extend(below: Path, top: Certificate): AsyncGenerator<Path> {
    const path = [...below, top];
    for (const issuer of await issuersOf(top)) {
      if (anchors.includes(issuer)) yield [...path, issuer];
      else if (!path.includes(issuer)) yield* extend(path, issuer);
    }
  }

  return extend([], leaf);
}

function faultOfIssuer(issuer: Certificate, casBelow: Certificate[]): string | undefined {
  if (!isCa(issuer)) return "is not that of a CA, and so cannot issue another";
  const most = constraintsOf(issuer)?.pathLenConstraint;
  const count = casBelow.filter((ca) => !ca.subject.isEqual(ca.issuer)).length;
  return typeof most === "number" && count > most
    ? `allows a path length of ${most}, but has ${count} below it`
    : undefined;
}

function faultAt(path: Path, index: number, now: Date): string | undefined {
  const certificate = path[index] as Certificate;
  const { notBefore, notAfter, extensions = [] } = certificate;
  if (now < notBefore.value) return `is not valid until ${notBefore.value.toISOString()}`;
  if (now > notAfter.value) return `expired at ${notAfter.value.toISOString()}`;
  const unknown = extensions.find((one) => one.critical && !UNDERSTOOD_EXTENSIONS.has(one.extnID));
  if (unknown) return `has the unknown critical extension ${unknown.extnID}`;
  return index === 0 ? undefined : faultOfIssuer(certificate, path.slice(1, index));
}

/** Why a path from `pathsFrom` is not valid, if it is not. */
export async function faultOfPath(path: Path, now: Date): Promise<string | undefined> {
  for (const [index, { subject }] of path.entries()) {
    const holder = index === 0 ? "the endorsement key" : nameOf(subject);
    const fault = faultAt(path, index, now);
    if (fault) return `the certificate of ${holder} ${fault}`;
  }
  const { result, resultMessage } = await new CertificateChainValidationEngine({
    certs: path.slice(0, 1),
    trustedCerts: path.slice(-1),
    checkDate: now,
    findIssuer: async (certificate) => path.slice(path.indexOf(certificate) + 1).slice(0, 1),
  }).verify();
  return result ? undefined : `the chain breaks a key usage or a constraint: ${resultMessage}`;
}
