import * as daa from "@anonattest/sdk/daa";
import { createMember } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import {
  BOTH_CURVES,
  KINDS,
  otherThan,
  SDKS,
} from "../../packages/authority/tests/support/devices.ts";
import { joined, repeatedList, TEXT_FORMS } from "../../tests/support/forms.ts";
import { ca, group, key, toHex, vector } from "../../tests/support/vectors.ts";
import { asHex, asText } from "../src/lib/spelt.ts";
import { caveatsOf, checksOf } from "../src/pages/verify/checks.ts";
import { conclusionOf } from "../src/pages/verify/conclusion.ts";
import { BLANK } from "../src/pages/verify/inputs.ts";
import { place } from "../src/pages/verify/placement.ts";
import { factsOfGroup } from "../src/pages/verify/use-notes.ts";
import { candidatesOf } from "../src/pages/verify/work/candidates.ts";
import { makeExample } from "../src/pages/verify/work/examples.ts";
import { judge } from "../src/pages/verify/work/judge.ts";
import { noteOfFile, noteOfText } from "../src/pages/verify/work/notes.ts";
import { inputsOf, statusOf } from "./verify-support.ts";

const groupId = key.slice(0, 16);
const EPID = { scheme: "epid", groupId: toHex(groupId) };
const member = await createMember({ group, key });
const signature = member.sign("hello");
const issuer = await daa.createIssuer();
const daaKey = issuer.issueKey();
const daaMember = await daa.createMember({ group: issuer.group, key: daaKey });
const DAA = { scheme: "daa", groupId: daaMember.groupId };

const statesOf = ({ setup, verdicts }) =>
  Object.fromEntries(checksOf(setup, verdicts[0]).map(({ step, state }) => [step, state]));

describe.each(KINDS)("the examples of %s on %s", (scheme, curve) => {
  test.each([
    ["valid", "valid"],
    ["revoked", "revoked-key"],
    ["linking", "linked"],
  ])("%s is %s", async (story, status) => {
    expect(statusOf(await judge(await makeExample({ scheme, curve, story })))).toBe(status);
  });

  test("find their fields, and do not mix with those of the other curve", async () => {
    const own = await makeExample({ scheme, curve, story: "valid" });
    const foreign = await makeExample({ scheme, curve: otherThan(curve), story: "valid" });
    const slots = ["group", "signature", "privRl", "ca"];
    const candidates = await candidatesOf(
      slots.map((slot) => own[slot]),
      {},
    );
    expect(Object.keys(place(candidates, BLANK).change)).toEqual(slots);
    const facts = factsOfGroup(await noteOfFile("group", own.group, {}));
    for (const slot of ["signature", "privRl"]) {
      expect((await noteOfFile(slot, own[slot], facts)).error).toBeUndefined();
      expect((await noteOfFile(slot, foreign[slot], facts)).error).toMatch(BOTH_CURVES);
      const { sentences } = conclusionOf(await judge({ ...own, [slot]: foreign[slot] }));
      expect(sentences.join()).toMatch(BOTH_CURVES);
    }
  });
});

describe("the bytes of a message", () => {
  test.each([
    ["é\n", asText("é\n")],
    ["a\r\nb", { form: "crlf", text: "a\nb" }],
    ["hi", asHex("0x68 0x69")],
    ["hi", { form: "base64", text: "aGk" }],
    ["", asHex("")],
  ])("%j is spelt %j", async (signed, message) => {
    const inputs = inputsOf({ group, signature: member.sign(signed) }, { message });
    expect(statusOf(await judge(inputs))).toBe("valid");
  });

  test.each([
    ["a", "a\r\n", "without its final line end"],
    ["a\n", "a", "with a final line end (LF)"],
    ["a\r\nb", "a\nb", "with CR LF line ends"],
    ["a\nb", "a\r\nb", "with LF line ends"],
    ["a", "\ufeffa", "no byte order mark"],
    ["a", Buffer.from("\ufeffa\r\n", "utf16le"), "no white space"],
    ["a", "61", "read as hex"],
    ["a", "b", "Line ends, spaces and the encoding all count"],
  ])("%j given as %j is invalid, with a hint", async (signed, message, hint) => {
    const { verdicts } = await judge(inputsOf({ group, signature: member.sign(signed), message }));
    expect(verdicts[0]).toMatchObject({ status: "invalid", hint: expect.stringContaining(hint) });
  });

  test.each([
    [{ raw: true }, {}, "turn “Raw message” on"],
    [{}, { raw: true }, "turn “Raw message” off"],
    [{}, { nonce: asHex("00") }, "without a nonce"],
    [{ basename: "b" }, { basename: asText("b\n") }, "basename without its final line end"],
  ])("ECC-DAA signed with %j and checked with %j has a hint", async (terms, given, hint) => {
    const files = { group: issuer.group, signature: daaMember.sign("a", terms), message: "a" };
    expect((await judge(inputsOf(files, given))).verdicts[0].hint).toContain(hint);
  });
});

test("EPID's empty basename is not the same as none", async () => {
  const inputs = inputsOf({ group, signature, message: "hello" });
  expect(statusOf(await judge(inputs))).toBe("valid");
  const outcome = await judge({ ...inputs, basename: { form: "empty", text: "" } });
  expect(statesOf(outcome)).toMatchObject({ basename: "failed", proof: "not reached" });
});

test.each([
  [group, { nonce: asHex("00") }, "nonce would not be checked"],
  [issuer.group, { nonce: asHex("00"), raw: true }, "nonce would not be checked"],
  [issuer.group, { listsFirst: true }, "signature first"],
  [group, { message: asHex("xyz") }, "Message: this is not hex"],
  [group, { isLinking: true }, "Second signature"],
])("wrong usage %# has no verdict", async (group, rest, words) => {
  await expect(judge(inputsOf({ group, signature }, rest))).rejects.toThrow(words);
});

test("a list that the verifier skipped has not passed", async () => {
  const verifierRl = daaMember.sign("a", { basename: "b" }).slice(-65);
  const files = { group: issuer.group, signature: daaMember.sign("a"), message: "a", verifierRl };
  const outcome = await judge(inputsOf(files));
  expect(statesOf(outcome)).toMatchObject({ pairing: "passed", verifierRl: "not applicable" });
  expect(caveatsOf(outcome.setup, outcome.verdicts[0]).join()).toContain("No revocation list");
});

test("with the lists first, a revoked forgery has not passed the proof", async () => {
  const example = await makeExample({ scheme: "epid", curve: "fp256bn", story: "revoked" });
  const outcome = await judge({ ...example, message: asText("forged"), listsFirst: true });
  expect(statesOf(outcome)).toMatchObject({ privRl: "failed", proof: "not reached" });
  expect(caveatsOf(outcome.setup, outcome.verdicts[0]).join()).toContain("may be a forgery");
});

const stranger = await daa.createMember({ group: issuer.group, key: issuer.issueKey() });
test.each([
  [daaMember, "shop", "b", "linked", "One member made both"],
  [stranger, "shop", "b", "unlinked", "Two different keys"],
  [daaMember, "", "b", "unlinked", "from one member or from two"],
  [daaMember, "shop", "c", "invalid", "The second signature is not valid"],
])("link %# is explained", async (second, basename, otherMessage, status, words) => {
  const outcome = await judge(
    inputsOf({
      group: issuer.group,
      basename,
      signature: daaMember.sign("a", { basename }),
      message: "a",
      otherSignature: second.sign("b", { basename }),
      otherMessage,
    }),
  );
  expect(statusOf(outcome)).toBe(status);
  expect(conclusionOf(outcome).sentences.join(" ")).toContain(words);
});

describe("a field's note", () => {
  const noteOf = (slot, bytes, facts) => noteOfFile(slot, new File([bytes], "file"), facts);
  const bulkKey = joined(new Uint8Array(14), key, new Uint8Array(20));

  test.each(["epid", "daa"])(
    "hides any secret of %s on BLS12-381, however short",
    async (scheme) => {
      const issuer = await SDKS[scheme].createIssuer({ curve: "bls12-381" });
      const join = await SDKS[scheme].createJoin({ group: issuer.group });
      for (const secret of [issuer.exportKey(), issuer.issueKey(), join.exportSecret()]) {
        expect((await noteOfText("message", asHex(toHex(secret)), EPID)).isSecret).toBe(true);
      }
    },
  );

  test.each(Object.keys(TEXT_FORMS))("names a group key as %s", async (form) => {
    const note = await noteOf("group", TEXT_FORMS[form](group), {});
    expect(note.summary).toMatch(/^EPID 2.0 · FP256BN · SHA-256 · id …\w{8} · signed · from/);
  });

  test.each([
    ["group", key, {}],
    ["group", daaKey, {}],
    ["signature", toHex(key), DAA],
    ["signature", joined(bulkKey, bulkKey), DAA],
    ["ca", vector("sha256/issuer-key.bin"), EPID],
    ["ca", issuer.exportKey(), EPID],
    ["sigRl", daaKey, DAA],
    ["privRl", daaKey, EPID],
    ["privRl", '{"format": "anonattest-agent", "saved": "AAAA"}', EPID],
  ])("names secret %# as such, and holds nothing of it", async (slot, bytes, facts) => {
    const error = expect.stringContaining("needs no secret");
    expect(await noteOf(slot, bytes, facts)).toEqual({ isSecret: true, error });
  });

  test("takes a digest for a message, and a key for a key", async () => {
    expect(await noteOfText("message", asHex("00".repeat(32)), EPID)).toEqual({
      summary: "32 bytes",
    });
    expect(await noteOfText("message", asHex(toHex(daaKey)), EPID)).toHaveProperty("isSecret");
    const misspelt = asHex(Buffer.from(key).toString("base64"));
    expect(await noteOfText("nonce", misspelt, DAA)).toHaveProperty("isSecret");
  });

  test.each([
    ["sigRl", vector("sha256/privrl-3.bin"), EPID, "This is a PrivRL, not a SigRL"],
    ["privRl", vector("sha256/privrl-3.bin"), { ...EPID, groupId: "00" }, "another group"],
    ["signature", signature, DAA, "the schemes do not mix."],
    ["group", new Uint8Array(70_000), {}, "larger than the limit"],
  ])("says why %s cannot be used", async (slot, bytes, facts, words) => {
    expect((await noteOf(slot, bytes, facts)).error).toContain(words);
  });

  test.each([
    ["sigRl", repeatedList(groupId, [], 0), EPID, "0 entries"],
    ["privRl", "", DAA, "0 entries"],
    ["privRl", new Uint8Array(32).fill(1), DAA, "1 entry"],
    ["privRl", new Uint8Array(128).fill(1), DAA, "4 entries"],
    ["ca", ca, DAA, "A CA certificate"],
  ])("takes an ambiguous %s for what its field says", async (slot, bytes, facts, words) => {
    const { summary, error } = await noteOf(slot, bytes, facts);
    expect([summary, error]).toEqual([expect.stringContaining(words), undefined]);
  });
});

describe("several files", () => {
  async function sort(contents, inputs = BLANK) {
    const files = Object.entries(contents).map(([name, bytes]) => new File([bytes], name));
    const { change, unplaced } = place(await candidatesOf(files, {}), inputs);
    return {
      placed: Object.entries(change).map(
        ([slot, value]) => `${(value.file ?? value).name}>${slot}`,
      ),
      asked: unplaced.map(({ file, slots }) => `${file.name}>${slots[0]}`),
    };
  }

  test("find their fields by their contents", async () => {
    const files = {
      a: signature,
      b: "hello",
      c: toHex(group),
      d: ca,
      e: vector("sha256/sigrl-5.bin"),
    };
    const placed = ["a>signature", "b>message", "c>group", "d>ca", "e>sigRl"];
    expect(await sort(files)).toEqual({ placed, asked: [] });
  });

  test.each([
    [{ a: signature, b: signature, c: "hello" }, ["a>signature", "b>signature", "c>message"]],
    [{ a: group, b: issuer.group }, ["a>group", "b>group"]],
    [{ a: "hello", b: "shop" }, ["a>message", "b>message"]],
    [{ a: repeatedList(groupId, [], 0), b: key }, ["a>privRl", "b>undefined"]],
    [{ a: new Uint8Array(32).fill(200) }, ["a>message"]],
    [{ a: new Uint8Array(96).fill(200) }, ["a>privRl"]],
  ])("are asked about when in doubt: %#", async (files, asked) => {
    expect(await sort(files)).toEqual({ placed: [], asked });
  });

  test("never replace a message by a guess", async () => {
    const { asked } = await sort({ a: "hello" }, { ...BLANK, message: asText("typed") });
    expect(asked).toEqual(["a>message"]);
  });
});
