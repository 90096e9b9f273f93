// What a call leaves in the module's memory.

import { createCurve, createSkKem } from "@anonattest/eta";
import { expect, test, vi } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { bytesOf, integer, masterKeyOf, PAPER, pointOf } from "./vectors.ts";

/** Rust puts the stack at the start of memory, and it grows down from here. */
const STACK_TOP = 2 ** 20;
/** The frames of an export and of `wiping`, which lie above all that works on a secret. */
const OUTER_FRAMES = 512;
const PAINT = 0xa5;

const exportsOfInstances = vi.spyOn(WebAssembly.Instance.prototype, "exports", "get");
const curve = await createCurve();
const { memory } = exportsOfInstances.mock.results[0].value;

const [known] = PAPER.sk_kem.cases;
const { identity } = known;
const [masterKey, publicKey] = [masterKeyOf(PAPER), bytesOf(PAPER.sk_kem.public)];
const key = bytesOf(known.private_key);
const ciphertext = { u: bytesOf(known.u), v: bytesOf(known.v) };
const [k, point] = [integer(PAPER.sk_kem.master), pointOf(curve, known.private_key)];
const value = curve.pair(pointOf(curve, known.u), point);

const draws = [];
vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => {
  bytes.set(bytes.length === 32 ? bytesOf(known.seed) : key.subarray(0, bytes.length));
  draws.push(bytes);
  return bytes;
});

const kem = createSkKem(curve);
const withPairing = createSkKem(curve, { pair: (p, q) => curve.pair(p, q) });
const SECRETS = [masterKey, key, bytesOf(known.seed), bytesOf(known.key), value.toBytes()];

/** Whether memory holds a piece of these bytes: as they are, or reversed, as words hold them. */
function holds(secret) {
  const whole = Buffer.from(memory.buffer);
  const pieces = Array.from({ length: secret.length >> 4 }, (_, i) =>
    secret.slice(16 * i, 16 * i + 8),
  );
  return pieces.some((piece) => whole.includes(piece) || whole.includes(piece.toReversed()));
}

/** The number of bytes of the stack in which `action` left something of its own. */
function stackLeftBy(action) {
  Buffer.from(memory.buffer, 0, STACK_TOP).fill(PAINT);
  action();
  const stack = new Uint8Array(memory.buffer, 0, STACK_TOP - OUTER_FRAMES);
  return stack.reduce((count, byte) => count + (byte !== 0 && byte !== PAINT), 0);
}

test.each(
  Object.entries({
    setup: () => kem.setup().masterKey,
    publicKey: () => kem.publicKey(masterKey),
    extract: () => kem.extract(masterKey, identity),
    checkKey: () => kem.checkKey(publicKey, identity, key),
    encapsulate: () => kem.encapsulate(publicKey, identity),
    decapsulate: () => kem.decapsulate(publicKey, identity, key, ciphertext),
    "a refused decapsulation": () =>
      thrownBy(() => kem.decapsulate(publicKey, "eve", key, ciphertext)),
    "a refused key": () => thrownBy(() => kem.checkKey(publicKey, identity, key.subarray(1))),
    "the caller's pairing": () => withPairing.decapsulate(publicKey, identity, key, ciphertext),
    pointFromBytes: () => curve.pointFromBytes(key),
    "Point.add": () => point.add(curve.infinity),
    "Point.multiply": () => curve.generator.multiply(k),
    pair: () => curve.pair(pointOf(curve, known.u), point),
    pairRonan: () => curve.fromRonan(curve.pairRonan(pointOf(curve, known.u), point)),
    "Gt.multiply": () => value.multiply(curve.one),
    "Gt.invert": () => value.invert(),
    "Gt.power": () => value.power(k),
  }),
)("%s leaves no secret behind", (name, action) => {
  let result: unknown;
  expect(stackLeftBy(() => (result = action()))).toBe(0);
  expect([...SECRETS, ...(name === "setup" ? [result] : [])].filter(holds)).toEqual([]);
  expect(draws.filter((draw) => draw.some(Boolean))).toEqual([]);
});

test("both checks notice a call that does not wipe", () => {
  expect(stackLeftBy(() => curve.field.square(k))).toBeGreaterThan(0);
  expect(holds(masterKey)).toBe(true);
});
