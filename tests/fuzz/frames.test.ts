// The host's side of the UART: the frame decoder, and every call of a Device against a bad peer.

import { beforeEach, expect, vi } from "vitest";
import { Device, DeviceError, traceLink } from "../../device-sim/src/index.ts";
import { concat, integer, Reader } from "../../device-sim/src/protocol/bytes.ts";
import { ANSWERS, CODES, COMMANDS, LINE } from "../../device-sim/src/protocol/constants.ts";
import { encodeFrame, FrameDecoder } from "../../device-sim/src/protocol/frames.ts";
import { chunkSizes, cut, edited, editsWith, fc, fewBytes, fuzz, outcomeOf } from "./fuzzing.ts";

const noise = fewBytes(LINE.start, LINE.end, LINE.escape);
const counting = (size) => Uint8Array.from({ length: size }, (_, i) => 7 * i + 1);
const file = counting(300);
const nothing = new Uint8Array(0);

// The first sequence number decides which bytes are escaped.
beforeEach(() => void vi.spyOn(Math, "random").mockReturnValue(0xbd / 0xffff));

const CALLS = {
  identify: (device) => device.identify(),
  provision: (device) => device.provision({ ca: file, group: file, basenames: ["shop"] }),
  requestJoin: (device) => device.requestJoin(counting(32)),
  finishJoin: (device) => device.finishJoin(file),
  loadSigRl: (device) => device.loadSigRl(file),
  presign: (device) => device.presign(),
  sign: (device) => device.sign(file),
  verify: (device) => device.verify({ group: file, signature: file, message: "m" }),
  benchmark: (device) => device.benchmark(),
  daaProvision: ({ daa }) => daa.provision({ group: file, issuerName: "i", signerOnly: true }),
  daaHello: ({ daa }) => daa.hello(),
  daaRespond: ({ daa }) => daa.respond({ challenge: file }),
  daaAccept: ({ daa }) => daa.accept({ credential: file }),
  daaSign: ({ daa }) => daa.sign("m"),
  daaProve: ({ daa }) =>
    daa.proveTimed({ blinding: counting(32), message: { payload: file, basename: file } }),
  daaBenchmark: ({ daa }) => daa.benchmark(),
};

const SIGNATURE = counting(356);
const TICKS = integer(1e9, 8);
const SIGNED = [TICKS, integer(SIGNATURE.length, 4), integer(0, 1)];
const REPLIES = {
  [COMMANDS.identify]: [
    Uint8Array.of(0, 2, 0, 1),
    ...[2688, 100_000, 500].map((limit) => integer(limit, 4)),
    Uint8Array.of(16, 2, 2, 1, 1, 0, 0, 0),
    counting(16),
    ...[0, 1, 3].map((value) => integer(value, 4)),
    Uint8Array.of(1, 0x62, 0b1110),
    counting(37),
  ],
  [COMMANDS.loadSigRl]: [integer(1, 4), integer(3, 4)],
  [COMMANDS.sign]: SIGNED,
  [COMMANDS.daaSign]: SIGNED,
  [COMMANDS.verify]: [TICKS, new Uint8Array(9)],
};

/** The frames with which sound firmware answers one of the host's. */
function answersTo({ type: command, sequence, payload }) {
  const answer = (type, ...pieces) => ({ type, sequence, payload: concat(pieces) });
  const part = new Reader(payload);
  if (part.integer(4) > part.integer(4) + part.bytes().length) return [answer(ANSWERS.more)];
  const offsets = REPLIES[command] === SIGNED ? [0, 200] : [];
  return [
    ...offsets.map((at) => answer(ANSWERS.output, integer(at, 4), SIGNATURE.slice(at, at + 200))),
    answer(ANSWERS.result, integer(0, 2), ...(REPLIES[command] ?? [counting(240)])),
  ];
}

/** Far above six attempts with eight copies of each part, and greetings while a device may be busy. */
const MOST_FRAMES_SENT = 2000;
/** A host waits as long as the SigRL in an identity calls for, so a peer that may lie relents. */
const TURNS_OF_LIES = 500;

/** Makes a call, through a trace. `respond` turns a turn's sound answers into bytes. */
async function converse(call, respond, sizes = [1024]) {
  const decoder = new FrameDecoder();
  const waiting = [];
  let turns = 0;
  const link = {
    async send(bytes) {
      if (turns === MOST_FRAMES_SENT) throw new Error("the host does not give up");
      waiting.push(...cut(respond(answersTo(decoder.push(bytes)[0]), turns++), sizes));
    },
    receive: async () => waiting.shift() ?? nothing,
  };
  const device = new Device(traceLink(link, () => {}));
  const { value, error } = await outcomeOf(() => CALLS[call](device), DeviceError);
  return { value, code: error?.code };
}

const onLine = (frames) => concat(frames.map(encodeFrame));
const soundOutcomes = new Map();
async function soundOutcomeOf(call) {
  if (!soundOutcomes.has(call)) soundOutcomes.set(call, await converse(call, onLine));
  return soundOutcomes.get(call);
}

const call = fc.constantFrom(...Object.keys(CALLS));
/** Each applies in its `turn`, and if it `lasts` in all later ones. */
const faultsOf = (fields) =>
  fc.array(fc.record({ turn: fc.nat(3), lasts: fc.nat(5).map((n) => n === 5), ...fields }), {
    minLength: 1,
    maxLength: 4,
  });
const inTurn = (faults, now, end = TURNS_OF_LIES) =>
  faults.filter(({ turn, lasts }) => turn === now || (lasts && turn < now && now < end));

const code = fc.oneof(fc.constantFrom(...Object.values(CODES)), fc.nat(0xa00));
const payloadEdits = fc.oneof(
  { arbitrary: editsWith(noise), weight: 3 },
  code.map((value) => [{ at: 0, piece: [...integer(value, 2)] }]),
);
const withPayload = (frame, edits) => ({
  ...frame,
  payload: Uint8Array.from(edited(frame.payload, edits)),
});

const frame = fc.record({
  version: fc.nat(255),
  type: fc.nat(255),
  sequence: fc.nat(0xffff),
  payload: fc
    .tuple(fc.oneof(fc.nat(264), fc.integer({ min: 262, max: 266 })), noise)
    .map(([size, pattern]) => Uint8Array.from({ length: size }, (_, i) => pattern[i % 8] ?? i)),
});

/** The same by another way: a run between two marks is a frame if that frame encodes to it. */
function framesIn(stream) {
  const runs =
    Buffer.from(stream)
      .toString("latin1")
      .match(/\xc0[^\xc0\xc1]{8,}\xc1/g) ?? [];
  return runs.flatMap((run) => {
    const unescaped = run.replace(/\}(.)/gs, (_, next) =>
      String.fromCharCode(next.charCodeAt(0) ^ 0x20),
    );
    const [version, type, high, low, ...payload] = Buffer.from(unescaped.slice(1, -5), "latin1");
    const found = { version, type, sequence: 256 * high + low, payload: Uint8Array.from(payload) };
    const isSound = Buffer.from(encodeFrame(found)).toString("latin1") === run;
    return isSound && payload.length <= 264 ? [found] : [];
  });
}

fuzz("frames", {
  "the decoder finds exactly the sound frames, however the stream is cut": {
    input: fc.tuple(fc.array(frame, { maxLength: 4 }), editsWith(noise), chunkSizes),
    runs: 300,
    reaches: ["0 frames", "1 frames", "2 frames"],
    check([frames, edits, sizes]) {
      const stream = Uint8Array.from(edited(onLine(frames), edits));
      const decoder = new FrameDecoder();
      const found = cut(stream, sizes).flatMap((chunk) => decoder.push(chunk));
      const sound = found.filter((one) => one !== "damaged");
      expect(JSON.stringify(found)).toBe(JSON.stringify(new FrameDecoder().push(stream)));
      expect(JSON.stringify(sound)).toBe(JSON.stringify(framesIn(stream)));
      return `${sound.length} frames`;
    },
  },

  "a bad line gives the right value, or an error that blames it": {
    input: fc.tuple(call, faultsOf({ edits: editsWith(noise) }), chunkSizes),
    runs: 200,
    reaches: ["right", "no-answer"],
    async check([name, faults, sizes]) {
      const respond = (answers, turn) =>
        inTurn(faults, turn, MOST_FRAMES_SENT).reduce(
          (bytes, { edits }) => edited(bytes, edits),
          onLine(answers),
        );
      const outcome = await converse(name, respond, sizes);
      if (outcome.code) expect(["no-answer", "damaged-frame"]).toContain(outcome.code);
      else expect(outcome).toEqual(await soundOutcomeOf(name));
      return outcome.code ?? "right";
    },
  },

  "any reply gives a value or a DeviceError, the same however it is cut": {
    input: fc.tuple(call, faultsOf({ edits: payloadEdits }), chunkSizes),
    runs: 300,
    reaches: ["a value", "bad-answer", "unknown-code"],
    async check([name, faults, sizes]) {
      const respond = (answers, turn) => {
        const edits = inTurn(faults, turn).flatMap((fault) => fault.edits);
        return onLine(answers.with(-1, withPayload(answers.at(-1), edits)));
      };
      const outcome = await converse(name, respond, sizes);
      expect(outcome).toEqual(await converse(name, respond));
      return outcome.code ?? "a value";
    },
  },

  "any answers, in any order, end in a value or a DeviceError": {
    input: fc.tuple(
      call,
      faultsOf({
        which: fc.nat(2),
        copies: fc.nat(2),
        edits: fc.oneof(fc.constant([]), payloadEdits),
        header: fc.oneof(
          fc.constant({}),
          fc.record({ type: fc.integer({ min: 0x7f, max: 0x84 }) }),
          fc.record({ sequence: fc.oneof(fc.constant(0), fc.integer({ min: 0xbd, max: 0xc5 })) }),
          fc.record({ version: fc.nat(2) }),
        ),
      }),
    ),
    runs: 300,
    reaches: ["a value", "bad-answer", "no-answer", "version"],
    async check([name, faults]) {
      const spoil = (answers, { which, copies, edits, header }) =>
        answers.flatMap((answer, i) =>
          i === which % answers.length
            ? Array(copies).fill({ ...withPayload(answer, edits), ...header })
            : [answer],
        );
      const respond = (answers, turn) => onLine(inTurn(faults, turn).reduce(spoil, answers));
      return (await converse(name, respond)).code ?? "a value";
    },
  },
});
