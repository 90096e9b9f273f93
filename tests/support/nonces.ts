/** The nonces behind a signature or a proof, from its responses s = nonce + c secret. */

import { expect } from "vitest";
import { mod, toInteger } from "../../core/tests/model/fields.ts";
import { on } from "./curves.ts";
import { asSecrets, inverseOf, ORDERS, scalarsIn } from "./secrets.ts";

const SCALAR_WORDS = 8;

/**
 * Where both the secret and the nonce are drawn afresh, a response does not give them away. But
 * `erased` holds both as words. This finds the one u there for which it also holds `partnerOf(u)`.
 */
function solver(erased, curve) {
  const words = new Uint32Array(Uint8Array.from(erased).buffer, 0, erased.length >> 2);
  const scalars = new Set();
  for (let at = 0; at + SCALAR_WORDS <= words.length; at++) {
    const candidate = words.subarray(at, at + SCALAR_WORDS);
    if (!candidate.includes(0)) {
      scalars.add(candidate.reduceRight((value, word) => (value << 32n) | BigInt(word), 0n));
    }
  }
  return (partnerOf, ...known) => {
    const found = [...scalars].filter(
      (u) => !known.includes(u) && scalars.has(mod(partnerOf(u), ORDERS[curve])),
    );
    expect(found, "scalars that explain the response").toHaveLength(1);
    return found[0];
  };
}

/** Of a plain key's signature, with those of its proofs. */
export function epidNonces(signature, key, { curve, erased }) {
  const [header, point] = on(curve, [0, 64], [12, 48]);
  const solve = solver(erased, curve);
  const [x, f] = scalarsIn(key, key.length - 64, 2);
  const [c, sx, sf, sa, sb] = scalarsIn(signature, header + 3 * point, 5);
  const a = solve((u) => sa - c * u);
  const nonces = { rx: sx - c * x, rf: sf - c * f, a, ra: sa - c * a, ax: a * x };
  nonces.rb = sb - c * nonces.ax;

  const proofSize = point + 3 * 32;
  for (
    let at = header + 3 * point + 5 * 32 + 8, i = 0;
    at < signature.length;
    at += proofSize, i++
  ) {
    const [ci, smu, snu] = scalarsIn(signature, at + point, 3);
    const mu = solve((u) => smu - ci * u);
    const own = { mu, nu: -f * mu, rmu: smu - ci * mu, rnu: snu + ci * f * mu };
    for (const [name, value] of Object.entries(own)) nonces[`${name} ${i}`] = value;
  }
  return asSecrets(nonces, curve);
}

/** Of a signature or a proof, in which c and s lie at `start`. */
export function nonceOf(file, start, secret) {
  const [c, s] = scalarsIn(file, start, 2);
  return s - c * toInteger(secret);
}

/** Of a signature: k, and the blinding l with its products. */
export function daaNonces(signature, key, { curve, erased }) {
  const header = on(curve, 0, 12);
  const [sk, k] = [toInteger(key), nonceOf(signature, header, key)];
  const [c] = scalarsIn(signature, header, 1);
  const l = solver(erased, curve)((u) => u * sk, c);
  return asSecrets({ k, l, "l sk": l * sk, "l k": l * k }, curve);
}

/** Of the proof that ends a credential: t = r y, and k. */
export function daaIssuerNonces(issued, issuerKey, { curve, erased }) {
  const [c, s] = scalarsIn(issued, issued.length - 64, 2);
  const [x, y] = scalarsIn(issuerKey, issuerKey.length - 64, 2);
  const t = solver(erased, curve)((u) => s - c * u);
  const r = t * inverseOf(y, curve);
  return asSecrets({ r, t, k: s - c * t, "x r": x * r, "x t": x * t }, curve);
}

/** Of the signature that ends a file of the CA: k = (e + r d) / s. */
export function ecdsaNonces(digest, file, key) {
  const [r, s] = scalarsIn(file, file.length - 64, 2);
  const k = mod((toInteger(digest) + r * toInteger(key)) * inverseOf(s, "p256"), ORDERS.p256);
  return asSecrets({ k, "1/k": inverseOf(k, "p256") }, "p256");
}
