import { describe, expect, test } from "vitest";
import { areLinked, formats, Group, Issuer, join, sign, Tpm, verify } from "./index.js";
import { GREATEST_E, LEAST_E } from "./lengths.js";
import { Refusal } from "./steps.js";

const { CHALLENGE, CREDENTIAL, KEY_PROOF, MEMBER_KEY, OFFER, SIGNATURE } = formats;
const [name, message, basename, nonce, other] = ["issuer", "hello", "shop", "17", "other"].map(
  (text) => Buffer.from(text),
);

const tpm = new Tpm();
const issuer = new Issuer(name, [tpm.endorsementKey]);
const group = new Group(issuer.publicKey);
const { N, Gamma } = group.key;
const member = join(group, tpm, issuer);
const sibling = join(group, tpm, issuer, { counter: 1 });
const [rogueKey, siblingKey] = [member, sibling].map(({ key }) => key.extract().rogueKey);
const plain = sign(member, message, { nonce });
const named = sign(member, message, { nonce, basename });

/** "accepted", or the check that refused. */
function outcome(action) {
  try {
    action();
    return "accepted";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

const verdict = (signature, options = {}) =>
  outcome(() => verify(group, signature, message, { nonce, ...options }));

/** The options of a run in which one step's result is changed. */
const altering = (number, change) => ({
  step: (current, work) => (current === number ? change(work()) : work()),
});

/** Changes the field at a path such as "s.f0". */
const edit = (format, path, change) => (bytes) => {
  const values = format.decode(bytes);
  const [field, parent] = path.split(".").reverse();
  const holder = parent ? values[parent] : values;
  holder[field] = change(holder[field]);
  return format.encode(values);
};

const flip = (value) => value ^ 1n;
const squareModGamma = (value) => value ** 2n % Gamma;
const PROOF_FAILS = "the proof fails";

describe("a join", () => {
  const joining = (options) => outcome(() => join(group, tpm, issuer, options));
  const inChallenge = (path) => (sent) => ({
    ...sent,
    message: edit(CHALLENGE, path, flip)(sent.message),
  });

  test("gives a credential on the TPM's key", () => {
    const { A, e } = CREDENTIAL.decode(member.credential);
    const secrets = MEMBER_KEY.decode(member.key.extract().memberKey);
    expect(group.modN.product([[A, e], ...group.keyPowers(secrets)])).toBe(group.key.Z);
  });

  test("refuses an unknown TPM, and a rogue key but not the TPM's other keys", () => {
    expect(outcome(() => join(group, tpm, new Issuer(name, [])))).toBe("unknown endorsement key");
    expect(joining({ rogueList: [siblingKey, rogueKey] })).toBe("rogue key");
    expect(joining({ rogueList: [siblingKey] })).toBe("accepted");
  });

  test("stops at a base outside the subgroup, or a secret sealed for another key", () => {
    expect(joining(altering("1", (zeta) => Gamma - zeta))).toBe("zeta does not have order rho");
    const options = altering("4.b", inChallenge("sealedSecret"));
    expect(joining(options)).toBe("the secret is not for this endorsement key");
  });

  test.each([
    ["U", () => 0n, "U is out of range"],
    ["U", () => N, "U is out of range"],
    ["U", (U) => (U * group.key.S) % N, "the TPM's proof fails"],
    ["NI", (NI) => Gamma - NI, "NI does not have order rho"],
    ["NI", squareModGamma, "the TPM's proof fails"],
  ])("refuses a TPM that claims another %s (%#)", (field, change, fault) => {
    const options = altering("2", (claim) => ({ ...claim, [field]: change(claim[field]) }));
    expect(joining(options)).toBe(fault);
  });

  test.each([
    ...["c", "nt", "s.f0", "s.f1", "s.v"].map((path) => [path, flip, "the TPM's proof fails"]),
    ["tag", flip, "wrong endorsement tag"],
    ["s.f0", () => 2n ** 345n, "the response for f0 is out of range"],
    ["s.f1", () => 2n ** 345n, "the response for f1 is out of range"],
    ["s.v", () => 2n ** 2369n, "the response for v is out of range"],
  ])("refuses the TPM's proof with another %s (%#)", (path, change, fault) => {
    expect(joining(altering("4.f", edit(KEY_PROOF, path, change)))).toBe(fault);
  });

  test("refuses a proof made for another nonce", () => {
    const options = altering("4.b", inChallenge("nonce"));
    expect(joining(options)).toBe("the TPM's proof fails");
  });

  test.each([
    ["A", () => N, "A is out of range"],
    ["e", () => LEAST_E - 1n, "e is out of range"],
    ["e", () => GREATEST_E + 1n, "e is out of range"],
    ["e", flip, "e is not prime"],
    ["A", flip, "A is not the root"],
    ["vIssuer", flip, "A is not the root"],
    ["c", flip, "the issuer's proof fails"],
    ["se", flip, "the issuer's proof fails"],
  ])("refuses the issuer's offer with another %s (%#)", (path, change, fault) => {
    expect(joining(altering("6.b", edit(OFFER, path, change)))).toBe(fault);
  });
});

describe("a signature", () => {
  test("verifies with and without a basename, and has 2,835 bytes", () => {
    expect([verdict(plain), verdict(named, { basename })]).toEqual(["accepted", "accepted"]);
    expect([plain.length, named.length]).toEqual([2835, 2835]);
  });

  test("links to those of the same key and basename, even after a new join", () => {
    const isLinked = (signer, options) => areLinked(named, sign(signer, other, options));
    expect(isLinked(member, { basename })).toBe(true);
    expect(isLinked(join(group, tpm, issuer), { basename })).toBe(true);
    expect(isLinked(sibling, { basename })).toBe(false);
    expect(isLinked(member, { basename: other })).toBe(false);
    expect(areLinked(plain, sign(member, message, { nonce }))).toBe(false);
  });

  test("is bound to its message, nonce, basename, group and length", () => {
    const otherGroup = new Group(new Issuer(name, []).publicKey);
    expect(outcome(() => verify(group, plain, other, { nonce }))).toBe(PROOF_FAILS);
    expect(verdict(plain, { nonce: other })).toBe(PROOF_FAILS);
    expect(verdict(named, { basename: other })).toBe("wrong basename");
    expect(verdict(plain, { basename })).toBe("wrong basename");
    expect(outcome(() => verify(otherGroup, plain, message, { nonce }))).toBe(PROOF_FAILS);
    expect(verdict(plain.subarray(1))).toBe("wrong length");
    expect(verdict(Buffer.concat([plain, Buffer.of(0)]))).toBe("wrong length");
  });

  test("is refused once its key is on the rogue list", () => {
    const rogueList = [siblingKey, rogueKey];
    expect(verdict(plain, { rogueList })).toBe("rogue key");
    expect(verdict(named, { rogueList, basename })).toBe("rogue key");
    expect(verdict(plain, { rogueList: [siblingKey] })).toBe("accepted");
  });

  const responses = Object.keys(SIGNATURE.decode(plain).s).map((secret) => `s.${secret}`);
  test.each([
    ...["T1", "T2", "c", "nt", ...responses].map((path) => [path, flip, PROOF_FAILS]),
    ...["zeta", "NV"].flatMap((path) => [
      [path, squareModGamma, PROOF_FAILS],
      ...[() => 0n, () => 1n, (value) => Gamma - value, () => Gamma + 1n].map((change) => [
        path,
        change,
        `${path} does not have order rho`,
      ]),
    ]),
    ...["T1", "T2"].flatMap((path) =>
      [0n, N].map((value) => [path, () => value, `${path} is out of range`]),
    ),
    ...Object.entries({ f0: 345n, f1: 345n, e: 361n }).flatMap(([secret, bits]) => [
      [`s.${secret}`, () => 2n ** bits, `the response for ${secret} is out of range`],
      [`s.${secret}`, () => 2n ** bits - 1n, PROOF_FAILS],
    ]),
  ])("is refused with another %s (%#)", (path, change, fault) => {
    expect(verdict(edit(SIGNATURE, path, change)(plain))).toBe(fault);
  });

  // The signer hashes its own false values, so that only an equation can expose them.
  test.each([
    ["F1", "T1", "2.a", (sent) => ({ ...sent, T1: (sent.T1 * group.key.h) % N })],
    ["F2 and F3", "T2", "2.a", (sent) => ({ ...sent, T2: (sent.T2 * group.key.h) % N })],
    ["F4", "pseudonym", "2.b", squareModGamma],
  ])("fails %s if its signer uses a false %s", (_, __, number, change) => {
    expect(verdict(sign(member, message, { nonce, ...altering(number, change) }))).toBe(
      PROOF_FAILS,
    );
  });

  test("cannot be made with another key's credential, or on a base outside the subgroup", () => {
    expect(verdict(sign({ ...member, key: sibling.key }, message, { nonce }))).toBe(PROOF_FAILS);
    const options = altering("1.a", (zeta) => Gamma - zeta);
    expect(outcome(() => sign(member, message, options))).toBe("zeta does not have order rho");
  });
});
