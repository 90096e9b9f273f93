// The firmware's answers to bytes that no well-behaved host sends.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { fc } from "../../../tests/support/properties.js";
import { ca, flipBit, group, key, message, vector } from "../../../tests/support/vectors.js";
import { encodeBody } from "../../src/protocol/body.js";
import { integer } from "../../src/protocol/bytes.js";
import {
  ANSWERS,
  CODES,
  COMMANDS,
  FIELDS,
  LINE,
  nameOf,
  PART_BYTES,
} from "../../src/protocol/constants.js";
import { encodeFrame, FrameDecoder } from "../../src/protocol/frames.js";
import {
  expectSigns,
  FACTORY,
  holdsPartOf,
  nonce,
  precomputation,
  provisioned,
  seed,
  sigRlOf,
  strangers,
} from "./fixtures.js";

const EMPTY = new Uint8Array(0);
const [sigRl, STAGED_LIST, OVERLONG_LIST] = [1, 24, 501].map((count) =>
  sigRlOf(1, strangers(count)),
);

function part(type, size, offset, bytes = EMPTY) {
  const payload = Buffer.concat([integer(size, 4), integer(offset, 4), bytes]);
  return encodeFrame({ type, sequence: 7, payload });
}

function partsOf(type, body) {
  return Array.from({ length: Math.ceil(body.length / PART_BYTES) || 1 }, (_, i) =>
    part(type, body.length, i * PART_BYTES, body.subarray(i * PART_BYTES, (i + 1) * PART_BYTES)),
  );
}

const request = (command, fields) => partsOf(COMMANDS[command], encodeBody(fields));
const IDENTIFY = part(COMMANDS.identify, 0, 0);

/** Each answer as the name of its code, or else of its type. */
async function answersTo(board, ...input) {
  const { status, stdout, stderr } = await board.feed(Buffer.concat(input.flat()));
  expect([status, String(stderr)]).toEqual([0, ""]);
  board.sent.push(stdout);
  return new FrameDecoder().push(stdout).map(({ type, payload }) => {
    if (type === ANSWERS.more || type === ANSWERS.output) return nameOf(ANSWERS, type);
    const code = Buffer.from(payload).readUInt16BE();
    return code === 0 ? "ok" : (nameOf(CODES, code) ?? code);
  });
}

const member = await provisioned();
const { limits } = await member.run((device) => device.identify());

test("the frames in the manual are those on the line", async () => {
  const manual = readFileSync(join(ROOT, "docs/device-protocol.md"), "utf8");
  const [identify, error] = manual
    .match(/^c0 .* c1$/gm)
    .map((line) => Buffer.from(line.replaceAll(" ", ""), "hex"));
  expect(await answersTo(member, identify)).toEqual(["ok"]);
  expect((await member.feed(identify.subarray(1))).stdout).toEqual(error);
});

describe("after garbage, the next command works", () => {
  test.each([1, 7, 272, 273, 100_000])("%i random bytes", async (outputLength) => {
    const garbage = createHash("shake256", { outputLength }).digest();
    const answers = await answersTo(member, garbage, IDENTIFY);
    expect(answers.pop()).toBe("ok");
    expect(answers.filter((answer) => answer !== "stray-bytes")).toEqual(
      Array(garbage.filter((byte) => byte === LINE.end).length).fill("damaged-frame"),
    );
    expect(answers).not.toEqual([]);
  });

  test.each([
    ["text", Buffer.from("AT\r\n"), "stray-bytes"],
    ["half a frame", IDENTIFY.subarray(0, 9), "stray-bytes"],
    ["an open escape", Buffer.of(LINE.start, LINE.escape), "stray-bytes"],
    ["an empty frame", Buffer.of(LINE.start, LINE.end), "damaged-frame"],
    ["a frame without its start", IDENTIFY.subarray(1), "damaged-frame"],
    ["an overlong frame", part(COMMANDS.sign, 257, 0, Buffer.alloc(257)), "damaged-frame"],
  ])("%s", async (_, garbage, error) => {
    expect(await answersTo(member, garbage, IDENTIFY)).toEqual([error, "ok"]);
  });

  test("a frame with any one bit wrong", async () => {
    const bits = Array.from({ length: 8 * IDENTIFY.length }, (_, bit) => bit);
    const answers = await answersTo(
      member,
      ...bits.map((bit) => [flipBit(IDENTIFY, bit), IDENTIFY]),
    );
    expect(`${answers.join(" ")} `).toMatch(
      new RegExp(`^(((damaged-frame|stray-bytes) )+ok ){${bits.length}}$`),
    );
  });
});

describe("parts", () => {
  const [first, second, last] = request("sign", [["message", Buffer.alloc(600, 1)]]);
  const outputless = async (...input) =>
    (await answersTo(member, ...input)).filter((answer) => answer !== "output").join(" ");

  test("may be repeated, or damaged and sent again", async () => {
    expect(await outputless(first, first, second, second, flipBit(last, 99), last)).toBe(
      "more more more more damaged-frame ok",
    );
  });

  test("of a staged body may be repeated too", async () => {
    const parts = request("loadSigRl", [["sigRl", STAGED_LIST]]);
    const twice = parts.flatMap((frame) => [frame, frame]);
    const answers = await answersTo(member.clone(), twice);
    expect(answers.filter((answer) => answer !== "more")).toEqual(["ok", "out-of-order"]);
  });

  test.each([
    ["no beginning", [second]],
    ["a gap", [first, last]],
    ["another command between", [first, IDENTIFY, second]],
    ["another command's type", [first, part(COMMANDS.verify, 605, 256, Buffer.alloc(256))]],
    ["another size", [first, part(COMMANDS.sign, 604, 256, Buffer.alloc(256))]],
    ["a repeat that differs", [first, second, part(COMMANDS.sign, 605, 256, Buffer.alloc(256))]],
  ])("with %s are out of order", async (_, parts) => {
    expect((await answersTo(member, parts)).at(-1)).toBe("out-of-order");
  });
});

test("each malformed request gets its code, and nothing is written", async () => {
  const terms = [
    ["ca", ca],
    ["group", group],
    ["seed", seed],
  ];
  const names = Array.from({ length: limits.basenames + 1 }, (_, i) => ["basename", Buffer.of(i)]);
  const text = ["message", message];
  const start = (command, size) => part(COMMANDS[command], size, 0, Buffer.alloc(4));
  const cases = [
    ["version", encodeFrame({ version: 2, type: 1, sequence: 1, payload: Buffer.alloc(8) })],
    ["unknown-command", part(0, 0, 0)],
    ["unknown-command", part(ANSWERS.result, 0, 0)],
    ["bad-request", encodeFrame({ type: 1, sequence: 1, payload: Buffer.alloc(7) })],
    ["bad-request", part(COMMANDS.sign, 3, 0, Buffer.alloc(4))],
    ["bad-request", part(COMMANDS.identify, 0, 0, Buffer.alloc(4))],
    ["bad-request", part(COMMANDS.sign, 8, 2 ** 32 - 4, Buffer.alloc(12))],
    ["bad-request", part(COMMANDS.sign, 8, 0, Buffer.alloc(3))],
    ["bad-request", part(COMMANDS.sign, 8, 0)],
    ["bad-request", partsOf(COMMANDS.sign, Buffer.of(FIELDS.message, 0, 0))],
    ["bad-request", partsOf(COMMANDS.sign, Buffer.of(FIELDS.message, 255, 255, 255, 255))],
    ["bad-request", partsOf(COMMANDS.identify, Buffer.of(200, 0, 0, 0, 0))],
    ["bad-request", request("sign", [])],
    ["bad-request", request("sign", [text, text])],
    ["bad-request", request("sign", [text, ["key", key]])],
    ["bad-request", request("joinRequest", [["nonce", nonce.subarray(1)]])],
    ["bad-request", request("provision", [...terms, ["floor", Buffer.of(1)]])],
    ["bad-request", request("provision", [...terms, ["precomputation", precomputation]])],
    ["bad-request", request("provision", [...terms, ["anyBasename", EMPTY], names[0]])],
    ["too-large", request("provision", [...terms, ...names])],
    ["too-large", start("provision", limits.ramBytes + 1)],
    ["too-large", start("joinFinish", limits.ramBytes + 1)],
    ["too-large", start("sign", limits.stagedBytes + 1)],
    ["too-large", start("verify", 2 ** 32 - 1)],
    ["too-large", request("loadSigRl", [["sigRl", OVERLONG_LIST]])[0]],
  ];
  const before = member.snapshot();
  const answers = await answersTo(member, ...cases.map(([, frames]) => frames));
  expect(answers.filter((answer) => answer !== "more")).toEqual(cases.map(([code]) => code));
  expect(member.snapshot().equals(before)).toBe(true);
});

test("mutated requests each get a result, and neither reveal nor harm the key", async () => {
  const signature = vector("sigs/sha256-plain-random-base.bin");
  const files = { ...FACTORY, message, signature, sigRl, nonce, credential: key.subarray(0, 112) };
  const TAKEN = {
    provision: ["ca", "group", "seed", "key", "precomputation"],
    joinRequest: ["nonce"],
    joinFinish: ["credential"],
    loadSigRl: ["sigRl"],
    presign: [],
    sign: ["message"],
    verify: ["group", "signature", "message", "ca", "sigRl"],
  };
  const mutation = fc.record({
    command: fc.constantFrom(...Object.keys(TAKEN)),
    extra: fc.array(
      fc.tuple(
        fc.constantFrom(...Object.keys(FIELDS)),
        fc.uint8Array({ maxLength: 3000, size: "max" }),
      ),
      { maxLength: 1 },
    ),
    where: fc.nat(),
    how: fc.constantFrom("flip", "flip", "cut", "keep"),
  });
  const requests = fc.sample(mutation, 600).map(({ command, extra, where, how }) => {
    const fields = TAKEN[command].map((name) => [name, files[name]]);
    if (command === "provision") fields.push(["keepKey", EMPTY]);
    const body = encodeBody([...fields, ...extra]);
    const flipped = how === "flip" ? flipBit(body, where % (8 * body.length)) : body;
    return partsOf(
      COMMANDS[command],
      how === "cut" ? body.subarray(0, where % body.length) : flipped,
    );
  });
  const rawFrames = fc
    .sample(fc.tuple(fc.nat(10), fc.nat(12), fc.nat(3), fc.uint8Array({ maxLength: 12 })), 5000)
    .map(([type, size, word, bytes]) => part(type, size, 4 * word, bytes));

  const board = member.clone();
  const answers = await answersTo(board, ...requests, rawFrames);
  const frames = requests.flat().length + rawFrames.length;
  expect(answers.filter((answer) => answer !== "output")).toHaveLength(frames);
  expect(new Set(answers).size).toBeGreaterThan(15);
  expect(holdsPartOf(Buffer.concat(board.sent), key.subarray(16))).toBe(false);
  await board.run(async (device) => {
    // A mutant may have brought a wrong precomputation with the right key.
    await device.provision(FACTORY);
    await device.loadSigRl(sigRl);
    await expectSigns(device, { sigRl });
  });
  expect(holdsPartOf(board.flash().subarray(8192), key.subarray(-32))).toBe(false);
});
