/** Makes CAs and the certificates of endorsement keys, with no code of the library that reads them. */

import {
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  randomBytes,
  sign,
} from "node:crypto";
import type { EndorsementKey } from "@anonattest/sdk/daa";

function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

function oid(dotted: string): Buffer {
  const [first = 0, second = 0, ...rest] = dotted.split(".").map(Number);
  const septets = (arc: number, flag = 0): number[] =>
    arc < 128 ? [arc | flag] : [...septets(arc >> 7, 128), (arc & 127) | flag];
  return der(0x06, Buffer.from([40 * first + second, ...rest].flatMap((arc) => septets(arc))));
}

const sequence = (...parts: Uint8Array[]) => der(0x30, ...parts);
const integer = (...bytes: number[]) => der(0x02, Buffer.from(bytes));
const bits = (bytes: Uint8Array, unused = 0) => der(0x03, Buffer.of(unused), bytes);
const time = (date: string) => der(0x18, Buffer.from(`${date.replaceAll("-", "")}000000Z`));
const attribute = (type: string, value: string) =>
  der(0x31, sequence(oid(type), der(0x0c, Buffer.from(value))));
const commonName = (name: string) => sequence(attribute("2.5.4.3", name));
const spkiOf = (key: KeyObject) => key.export({ type: "spki", format: "der" });
const TRUE = der(0x01, Buffer.of(0xff));
const NULL = der(0x05);

export const criticalExtension = (id: string, value: Uint8Array = NULL) =>
  sequence(oid(id), TRUE, der(0x04, value));

export interface Issuer {
  name: string;
  privateKey: KeyObject;
}

export interface TestCa extends Issuer {
  /** In DER. */
  certificate: Uint8Array;
}

export interface CertificateOptions {
  /** Days, such as "2020-01-31". */
  from?: string;
  until?: string;
  extensions?: Uint8Array[];
}

function issue(issuer: Issuer, subject: Buffer, spki: Buffer, options: CertificateOptions) {
  const { from = "2020-01-01", until = "9999-12-31", extensions = [] } = options;
  const algorithm =
    issuer.privateKey.asymmetricKeyType === "rsa"
      ? sequence(oid("1.2.840.113549.1.1.11"), NULL)
      : sequence(oid("1.2.840.10045.4.3.2"));
  const signed = sequence(
    der(0xa0, integer(2)),
    integer(1, ...randomBytes(8)),
    algorithm,
    commonName(issuer.name),
    sequence(time(from), time(until)),
    subject,
    spki,
    der(0xa3, sequence(...extensions)),
  );
  const signature = sign("sha256", signed, issuer.privateKey);
  return new Uint8Array(sequence(signed, algorithm, bits(signature)));
}

export interface CaOptions extends CertificateOptions {
  /** By default it signs itself. */
  issuer?: Issuer;
  /** By default a new one, on P-256. */
  privateKey?: KeyObject;
  pathLength?: number;
  /** False leaves out the flag of basicConstraints. */
  isCa?: boolean;
  /** False leaves keyCertSign out of keyUsage. */
  signsCertificates?: boolean;
}

export function makeCa(name: string, options: CaOptions = {}): TestCa {
  const { pathLength, isCa = true, signsCertificates = true } = options;
  const { privateKey = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey } = options;
  const limit = pathLength === undefined ? [] : [integer(pathLength)];
  const extensions = [
    criticalExtension("2.5.29.19", sequence(...(isCa ? [TRUE] : []), ...limit)),
    criticalExtension("2.5.29.15", bits(Buffer.of(signsCertificates ? 0x06 : 0x82), 1)),
    ...(options.extensions ?? []),
  ];
  const issuer = options.issuer ?? { name, privateKey };
  const spki = spkiOf(createPublicKey(privateKey));
  const certificate = issue(issuer, commonName(name), spki, { ...options, extensions });
  return { name, privateKey, certificate };
}

function endorsementSpki({ kind, bytes }: Pick<EndorsementKey, "kind" | "bytes">): Buffer {
  if (kind === "rsa2048") {
    const n = Buffer.from(bytes.subarray(-256)).toString("base64url");
    return spkiOf(createPublicKey({ format: "jwk", key: { kty: "RSA", n, e: "AQAB" } }));
  }
  // Neither pairing curve has an OID in common use, so the one for examples stands in.
  const curve = oid(kind === "p256" ? "1.2.840.10045.3.1.7" : "2.999.1");
  const point =
    kind === "bls12-381"
      ? Buffer.from(bytes.subarray(-48))
      : Buffer.concat([Buffer.of(4), bytes.subarray(-66, -34), bytes.subarray(-32)]);
  return sequence(sequence(oid("1.2.840.10045.2.1"), curve), bits(point));
}

/** In DER, and as a TPM's maker writes it: no subject, and the chip in a critical subjectAltName. */
export function certifyEndorsementKey(
  issuer: Issuer,
  key: Pick<EndorsementKey, "kind" | "bytes">,
  options: CertificateOptions = {},
): Uint8Array {
  const chip = sequence(attribute("2.23.133.2.1", "id:00001014"), attribute("2.23.133.2.2", "x"));
  const usage = key.kind === "rsa2048" ? bits(Buffer.of(0x20), 5) : bits(Buffer.of(0x08), 3);
  const extensions = [
    criticalExtension("2.5.29.17", sequence(der(0xa4, chip))),
    criticalExtension("2.5.29.19", sequence()),
    criticalExtension("2.5.29.15", usage),
    sequence(oid("2.5.29.37"), der(0x04, sequence(oid("2.23.133.8.1")))),
    ...(options.extensions ?? []),
  ];
  return issue(issuer, sequence(), endorsementSpki(key), { ...options, extensions });
}

export function toPem(bytes: Uint8Array, label = "CERTIFICATE"): string {
  const lines = Buffer.from(bytes)
    .toString("base64")
    .replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
