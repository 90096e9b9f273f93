import { createCurve, createSkKem, EtaError } from "@anonattest/eta";
import { afterEach, describe, expect, test, vi } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";

const curve = await createCurve({ m: 271 });
const other = await createCurve({ m: 47 });
const { generator, field } = curve;

const kem = createSkKem(curve);
const { masterKey, publicKey } = kem.setup();
const key = kem.extract(masterKey, "alice");
const { sharedKey, ciphertext } = kem.encapsulate(publicKey, "alice");
const open = (changes, secret = key) =>
  kem.decapsulate(publicKey, "alice", secret, { ...ciphertext, ...changes });
/** (0, 0) is on the curve, and of order 5. */
const ofSmallOrder = new Uint8Array(68);

afterEach(() => vi.restoreAllMocks());

test.each([
  ["element-range", /^b: .* position 271/, () => field.multiply(1n, 1n << 271n)],
  ["element-range", /^y: .* negative/, () => curve.point(0n, -1n)],
  ["length", /is 3, but must be 68/, () => curve.pointFromBytes(new Uint8Array(3))],
  ["length", /is 0, but must be 136/, () => curve.gtFromBytes(new ArrayBuffer(0))],
  ["not-in-gt", /subgroup/, () => curve.gt([0n, 0n, 0n, 0n])],
  ["not-in-gt", /subgroup/, () => curve.gt(curve.millerLoop(generator, generator))],
  ["not-in-gt", /subgroup/, () => curve.fromRonan([2n, 0n, 0n, 0n])],
  ["other-curve", /^q: .* m = 47/, () => curve.pair(generator, other.generator)],
  ["other-curve", /^other: /, () => generator.add(other.infinity)],
  ["other-curve", /^other: /, () => curve.one.equals(other.one)],
  ["too-large", /^message: /, () => curve.hashToPoint(new Uint8Array(2 ** 24 + 1))],
  ["scalar-range", /^masterKey: /, () => kem.publicKey(new Uint8Array(34))],
  ["scalar-range", /^masterKey: /, () => kem.extract(new Uint8Array(34).fill(255), "alice")],
  ["infinity", /^publicKey: /, () => kem.encapsulate(Uint8Array.of(0), "alice")],
  ["not-in-g1", /^publicKey: /, () => kem.checkKey(ofSmallOrder, "alice", key)],
  ["not-in-g1", /^key: /, () => open({}, ofSmallOrder)],
  ["not-in-g1", /^ciphertext.u: /, () => open({ u: ofSmallOrder })],
  ["infinity", /^ciphertext.u: /, () => open({ u: Uint8Array.of(0) })],
  ["length", /^ciphertext.v: /, () => open({ v: ciphertext.v.subarray(1) })],
  ["ciphertext", /changed/, () => open({ u: generator.toBytes() })],
  ["ciphertext", /changed/, () => open({ v: ciphertext.v.map((byte) => byte ^ 1) })],
  ["ciphertext", /another key/, () => open({}, kem.extract(masterKey, "bob"))],
])("%s: %s", (code, message, action) => {
  const error = thrownBy(action);
  expect(error).toBeInstanceOf(EtaError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(error.hint).toMatch(/\w+ \w+/);
});

test.each([
  [/^a must be a bigint, not Number/, () => field.square(1)],
  [/^k must be a bigint/, () => generator.multiply(2)],
  [/^p must be a Point/, () => curve.pair({ ...generator }, generator)],
  [/^other must be a Gt/, () => curve.one.multiply(generator)],
  [/^coefficients must be four/, () => curve.gt([1n, 0n, 0n])],
  [/^message must be a string or bytes/, () => curve.hashToPoint()],
  [/^masterKey must be bytes, not String$/, () => kem.publicKey("secret")],
  [/^ciphertext.u must be bytes/, () => kem.decapsulate(publicKey, "alice", key)],
  [/^curve must be/, () => createSkKem(createCurve())],
  [/no option "pairing"/, () => createSkKem(curve, { pairing: curve.pair })],
  [/^what pair returns must be a Gt/, () => createSkKem(curve, { pair: () => [1n, 0n, 0n, 0n] })],
])("TypeError: %s", (message, action) => {
  expect(action).toThrow(TypeError);
  expect(action).toThrow(message);
});

test("createCurve refuses what it does not know", async () => {
  for (const options of [{ m: 163 }, { b: 1 }, { m: 47, a: 3 }]) {
    await expect(createCurve(options)).rejects.toMatchObject({ code: "no-curve" });
  }
  for (const options of [1223, null, { m: "47" }, { M: 47 }, { multiplier: "fast" }]) {
    await expect(createCurve(options)).rejects.toThrow(TypeError);
  }
});

test("values cannot be changed once they are checked", () => {
  const values = [curve, field, generator, curve.one, curve.one.coefficients];
  expect(values.filter((value) => !Object.isFrozen(value))).toEqual([]);
  curve.infinity.toBytes().fill(1);
  expect(curve.infinity.toBytes()).toEqual(Uint8Array.of(0));
});

describe("hex", () => {
  test.each([
    ...["1abcd", "0001ABCD", "0x1abcd", "0X01abcd", " 01 ab cd\r\n", "01:ab:cd", "1_abcd"],
    ...['"01abcd"', "‘0x1abcd’", "\ufeff01\u00a0ab\u200bcd", "01ab\\\n  cd", "１ａｂｃｄ"],
  ])("%j is read", (text) => expect(field.fromHex(text)).toBe(0x1abcdn));

  test.each([
    [" ", /no digits/],
    ["0x", /no digits/],
    ["0x01 0x02", /several numbers/],
    ["-1", /"-" is not/],
    ["12…", /"\." is not/],
    ["1\u001b", /U\+001B is not/],
    ["f".repeat(68), /^the hex has a bit at or above position 271$/],
  ])("%j is refused", (text, message) => expect(() => field.fromHex(text)).toThrow(message));

  test("has a limit", () => expect(() => field.fromHex("0".repeat(8193))).toThrow(/longer than/));
});

test.each([
  ["does nothing", (bytes) => bytes],
  ["repeats one byte", (bytes) => bytes.fill(7)],
  ["throws", () => JSON.parse("")],
])("nothing secret is made by a generator that %s", (_, generate) => {
  vi.spyOn(crypto, "getRandomValues").mockImplementation(generate);
  const actions = [() => curve.randomScalar(), kem.setup, () => kem.encapsulate(publicKey, "bob")];
  expect(actions.map((action) => thrownBy(action).code)).toEqual(Array(3).fill("entropy"));
});

describe("SK-KEM with the caller's pairing", () => {
  test("calls it for g, for a key check and for a decapsulation", () => {
    const pair = vi.fn((p, q) => curve.pair(p, q));
    const own = createSkKem(curve, { pair });
    expect(own.checkKey(publicKey, "alice", key)).toBe(true);
    expect(own.decapsulate(publicKey, "alice", key, ciphertext)).toEqual(sharedKey);
    expect(pair).toHaveBeenCalledTimes(3);
    expect(own.checkKey(publicKey, "bob", key)).toBe(false);
  });

  test("passes on what it throws, and works afterwards", () => {
    const pair = vi.fn((p, q) => curve.pair(p, q));
    const own = createSkKem(curve, { pair });
    const fault = new Error("fault");
    const decapsulate = () => own.decapsulate(publicKey, "alice", key, ciphertext);
    for (const action of [() => own.checkKey(publicKey, "alice", key), decapsulate]) {
      pair.mockImplementationOnce(() => {
        throw fault;
      });
      expect(thrownBy(action)).toBe(fault);
    }
    expect(decapsulate()).toEqual(sharedKey);
  });
});
