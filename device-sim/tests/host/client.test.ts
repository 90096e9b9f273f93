// The client against a scripted peer, for what no sound firmware does on demand.

import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Device } from "../../src/index.ts";
import { concat, integer, Reader } from "../../src/protocol/bytes.ts";
import { ANSWERS, CODES, COMMANDS, SCHEMES } from "../../src/protocol/constants.ts";
import { encodeFrame, FrameDecoder } from "../../src/protocol/frames.ts";
import { readIdentity } from "../../src/protocol/identity.ts";

const zeros = (size) => new Uint8Array(size);
const answer = (type, sequence, ...pieces) =>
  encodeFrame({ type, sequence, payload: concat(pieces) });
const result = ({ sequence }, code, ...reply) =>
  answer(ANSWERS.result, sequence, integer(code, 2), ...reply);
const more = ({ sequence }) => answer(ANSWERS.more, sequence);
const output = ({ sequence }, offset, ...bytes) =>
  answer(ANSWERS.output, sequence, integer(offset, 4), Uint8Array.from(bytes));
const lineError = (name) => answer(ANSWERS.lineError, 0, integer(CODES[name], 2));
const signed = (frame, size) => result(frame, 0, integer(2 ** 40, 8), integer(size, 4), zeros(1));
const signature = (frame, byte) => [
  output(frame, 0, byte),
  output(frame, 1, byte),
  signed(frame, 2),
];

/** A member with 1,000 bytes of RAM, 2,000 of staging, 3 of at most 5 entries and 2 basenames. */
const IDENTITY = concat([
  Uint8Array.of(9, 1, 2, 0b1001),
  ...[1000, 2000, 5].map((limit) => integer(limit, 4)),
  Uint8Array.of(2, 3, 1, 2, 1, 0, 0, 0),
  zeros(16).fill(0xab),
  ...[6, 7, 3].map((value) => integer(value, 4)),
  Uint8Array.of(3, 0x61, 0x1b, 0x62),
  Uint8Array.of(0b1000_0110),
  Buffer.from("appended by later firmware"),
]);

/** Each step answers one frame, apart from `identify`. A silence takes no time. */
function scripted(steps, identify = (frame) => [result(frame, 0, IDENTITY)]) {
  const decoder = new FrameDecoder();
  const pending = [];
  const line = { sent: [], buffers: [], silences: [], greetings: 0 };
  const device = new Device({
    async send(bytes) {
      const [frame] = decoder.push(bytes);
      if (frame.type === COMMANDS.identify) {
        pending.push(...identify(frame, line.greetings++));
        return;
      }
      line.sent.push(frame);
      line.buffers.push(bytes);
      pending.push(...(steps[line.sent.length - 1]?.(frame, line.sent) ?? []));
    },
    async receive(patienceMs) {
      await setImmediate();
      const bytes = pending.shift() ?? zeros(0);
      if (bytes.length === 0) line.silences.push(patienceMs);
      return bytes;
    },
    async close() {},
  });
  return { device, line };
}

const signatureOf = async (device, message = "m") => [...(await device.sign(message)).signature];
const codeOf = (call) => call.then(expect.unreachable, (error) => error.code);

test("an identity tolerates later firmware, and its name is safe to print", async () => {
  expect(await scripted([]).device.identify()).toEqual({
    board: "a?b",
    curve: "fp256bn",
    accelerator: "unknown",
    noise: "unrated",
    tickUnit: "microseconds",
    hashes: ["sha256", "sha512-256"],
    limits: { ramBytes: 1000, stagedBytes: 2000, sigRlEntries: 5, basenames: 2 },
    state: "member",
    scheme: "epid-fp256bn",
    schemes: ["epid-fp256bn", "daa-fp256bn"],
    groupId: "ab".repeat(16),
    basenames: "any",
    floor: 6,
    sigRl: { version: 7, entries: 3 },
    hasPresignature: false,
  });
});

test("firmware whose identity ends at its name has only EPID", () => {
  const released = IDENTITY.subarray(0, 53 + 3);
  expect(readIdentity(new Reader(released)).schemes).toEqual(["epid-fp256bn"]);
});

describe("recovery", () => {
  const SOUND = (frame) => signature(frame, 2);
  test.each([
    ["a damaged request", () => [lineError("damaged-frame")], 1000],
    ["a damaged answer", (frame) => [signed(frame, 0).with(3, 0xc1)], 1000],
    ["an answer without its end", (frame) => [signed(frame, 0).subarray(0, -1)], 1000],
    ["a late answer alone", ({ sequence }) => signature({ sequence: sequence ^ 0x8000 }, 1), 1000],
    ["a lost result", (frame) => signature(frame, 1).slice(0, 2), 30_000],
    ["silence, which a SigRL prolongs", () => [], 180_000 + 3 * 15_000],
    ["a lost start of the output", (frame) => signature(frame, 1).slice(1), undefined],
    ["a lost end of the output", (frame) => signature(frame, 1).toSpliced(1, 1), undefined],
    ["a restart", (frame) => [result(frame, CODES["out-of-order"])], undefined],
  ])("from %s", async (_, fault, silence) => {
    const { device, line } = scripted([fault, SOUND]);
    expect(await device.sign("m")).toEqual({
      signature: Uint8Array.of(2, 2),
      ticks: 2 ** 40,
      presigned: false,
    });
    expect(line.silences).toEqual(silence ? [silence] : []);
    expect(line.sent[1].sequence).not.toBe(line.sent[0].sequence);
  });

  test("stray bytes do not shorten the wait", async () => {
    const { device, line } = scripted([() => [lineError("stray-bytes")], SOUND]);
    await device.sign("m");
    expect(line.silences).toEqual([225_000]);
  });

  test("outputs of two copies are never joined", async () => {
    const { device } = scripted([
      () => [lineError("damaged-frame")],
      (frame, [first]) => [output(first, 0, 1), ...signature(frame, 2).slice(1)],
      (frame) => signature(frame, 3),
    ]);
    expect(await signatureOf(device)).toEqual([3, 3]);
  });

  test("an earlier copy's answer counts, and the line is cleared before the next call", async () => {
    const { device, line } = scripted([
      () => [lineError("damaged-frame")],
      (frame, [first]) => [...signature(first, 1), ...signature(frame, 2)],
      (frame) => signature(frame, 3),
    ]);
    expect([await signatureOf(device), await signatureOf(device)]).toEqual([
      [1, 1],
      [3, 3],
    ]);
    expect(line.greetings).toBe(2);
  });

  test("only the damaged part is sent again", async () => {
    const { device, line } = scripted([
      (frame) => [more(frame)],
      () => [lineError("damaged-frame")],
      SOUND,
    ]);
    await device.sign(zeros(300));
    expect(line.sent.map(({ payload }) => Buffer.from(payload).readUint32BE(4))).toEqual([
      0, 256, 256,
    ]);
  });

  test("a late answer to a greeting does not shorten the wait for the latest", async () => {
    const frames = [];
    const { device, line } = scripted([], (frame, count) => {
      frames.push(frame);
      return count < 3 ? [] : [result(frames[count === 3 ? 0 : count], 0, IDENTITY)];
    });
    await device.identify();
    expect(line.silences).toEqual([500, 1000, 2000, 4000]);
  });

  test("a device that is still starting is greeted again", async () => {
    const { device } = scripted([], (frame, count) =>
      count < 3 ? [] : [result(frame, 0, IDENTITY)],
    );
    expect((await device.identify()).state).toBe("member");
  });
});

describe("giving up", () => {
  test("on a silent line, after about 15 seconds", async () => {
    const { device, line } = scripted([], () => []);
    expect(await codeOf(device.sign("m"))).toBe("no-answer");
    expect(line.silences).toEqual([500, 1000, 2000, 4000, 4000, 4000]);
  });

  test("on a line that echoes", async () => {
    const { device } = scripted([], (frame) => [encodeFrame(frame)]);
    await expect(device.identify()).rejects.toThrow(/none of them is an answer/);
  });

  test.each([1, 1 << 20])("on a line that is never quiet, in chunks of %i bytes", async (size) => {
    const link = { send: async () => {}, receive: async () => zeros(size) };
    expect(await codeOf(new Device(link, { patience: 0.001 }).identify())).toBe("no-answer");
  });

  test("on a line that damages every request, and then recovering", async () => {
    const steps = Array(48).fill(() => [lineError("damaged-frame")]);
    const { device } = scripted([...steps, (frame) => signature(frame, 1)]);
    expect(await codeOf(device.sign("m"))).toBe("damaged-frame");
    expect(await signatureOf(device)).toEqual([1, 1]);
  });

  test.each([
    ["version", (frame) => [encodeFrame({ ...frame, version: 2 })]],
    ["bad-answer", (frame) => [more(frame)]],
    ["bad-answer", (frame) => [result(frame, 0)]],
    ["unknown-code", (frame) => [result(frame, 0x8fff)]],
    ["no-entropy", (frame) => [result(frame, CODES["no-entropy"])]],
    ["refused", (frame) => [output(frame, 0, 1), result(frame, 0x907)]],
  ])("with %s, at once", async (code, step) => {
    const { device, line } = scripted([step]);
    expect(await codeOf(device.sign("m"))).toBe(code);
    expect(line.sent).toHaveLength(1);
  });

  test("on a success that comes before the whole request", async () => {
    const { device } = scripted([(frame) => [result(frame, 0, zeros(17))]]);
    const call = device.verify({ group: zeros(340), signature: zeros(360), message: "m" });
    expect(await codeOf(call)).toBe("bad-answer");
  });
});

describe("calls", () => {
  const files = { ca: zeros(1), group: zeros(1) };

  test("take turns, copy their arguments, and wipe what they sent", async () => {
    const echo = (frame) => signature(frame, frame.payload.at(-1));
    const { device, line } = scripted([echo, (frame) => [result(frame, 0x402)], echo]);
    const message = zeros(1);
    const calls = [1, 2, 3].map((byte) =>
      signatureOf(device, message.fill(byte)).catch(({ code }) => code),
    );
    expect(await Promise.all(calls)).toEqual([[1, 1], "revoked-signature", [3, 3]]);
    expect(new Set(concat(line.buffers))).toEqual(new Set([0]));
  });

  test("judge the curve of a file as it was when they were made", async () => {
    const ofBls = () => Uint8Array.of(...Array(6).fill(0xff), 0x45, 0x50, 1, 9, 2, 0);
    const [name, schemes] = [
      Uint8Array.of(0),
      Uint8Array.of(1 << SCHEMES.indexOf("epid-bls12-381")),
    ];
    const onBls = concat([IDENTITY.subarray(0, IDENTITY.indexOf(0x61) - 1), name, schemes]);
    const stored = (frame) => [result(frame, 0, integer(1, 1))];
    const { device } = scripted([stored], (frame) => [result(frame, 0, onBls)]);
    const key = ofBls();
    const provisioning = device.provision({ ca: zeros(1), group: ofBls(), key });
    key.fill(0);
    expect(await provisioning).toBe("stored");

    const refusal = codeOf(device.loadSigRl(key));
    key.set(ofBls());
    expect(await refusal).toBe("other-curve");
  });

  test("reject once the device is closed", async () => {
    const { device, line } = scripted([]);
    const queued = codeOf(device.sign("m"));
    await device.close();
    expect([await queued, await codeOf(device.identify())]).toEqual(["closed", "closed"]);
    expect(line.sent).toEqual([]);
  });

  test.each([
    ["message", (device) => device.sign(zeros(1996))],
    ["message", (device) => device.checkSizes({ message: zeros(1990), basename: "a" })],
    ["basename", (device) => device.presign({ basename: zeros(1996) })],
    ["sigRl", (device) => device.loadSigRl(zeros(92 + 6 * 128))],
    ["sigRl", (device) => device.checkSizes({ sigRl: zeros(92 + 6 * 128) })],
    ["credential", (device) => device.finishJoin(zeros(996))],
    ["basename", (device) => device.provision({ ...files, basenames: ["a", "b", "c"] })],
  ])("refuse too large a %s without sending it", async (input, call) => {
    const { device, line } = scripted([]);
    await device.checkSizes({ message: zeros(1995), sigRl: zeros(92 + 5 * 128) });
    await expect(call(device)).rejects.toMatchObject({ code: "too-large", input });
    expect(line.sent).toEqual([]);
  });

  test("blame an oversized policy on its basenames, not on the precomputation", async () => {
    const key = { key: zeros(1), precomputation: zeros(1536) };
    const call = scripted([]).device.provision({ ...files, ...key, basenames: [zeros(99)] });
    await expect(call).rejects.toMatchObject({
      input: "basename",
      hint: "list fewer or shorter basenames",
    });
  });

  test.each([
    [/no option "sigRL"/, (device) => device.verify({ sigRL: zeros(1) })],
    [/no option "erase"/, (device) => device.provision({ ...files, erase: true })],
    [/eraseKey must/, (device) => device.provision({ ...files, eraseKey: "no" })],
    [/basenames must/, (device) => device.provision({ ...files, basenames: "shop" })],
    [/floor must/, (device) => device.provision({ ...files, floor: 2 ** 32 })],
    [/needs its key/, (device) => device.provision({ ...files, precomputation: zeros(1536) })],
    [/nonce must have 32/, (device) => device.requestJoin(zeros(31))],
    [/sigRl must be a Uint8Array/, (device) => device.loadSigRl("sigrl.bin")],
    [/options must be an object/, (device) => device.sign("m", "shop")],
  ])("refuse a wrong argument: %s", async (words, call) => {
    await expect(call(scripted([]).device)).rejects.toThrow(words);
  });
});
