// A TPM signer against a recorded TPM whose replies are damaged, and the gathering of a reply.

import { AnonattestError, createTpmSigner, createVerifier } from "@anonattest/sdk/daa";
import { expect } from "vitest";
import { CAP, HT, MAX_REPLY_BYTES, RC } from "../../packages/sdk/src/daa/tpm/constants.ts";
import { ReplyBuffer } from "../../packages/sdk/src/daa/tpm/reply-buffer.ts";
import * as recording from "../../packages/sdk/tests/tpm/recording.ts";
import { frame, nameOf } from "../../packages/sdk/tests/tpm/support.ts";
import { word } from "../support/forms.ts";
import { fromHex, toHex } from "../support/vectors.ts";
import {
  chunkSizes,
  cut,
  edited,
  editsWith,
  fc,
  fewBytes,
  fuzz,
  outcomeOf,
  position,
} from "./fuzzing.ts";

const { group, challenge, linkable, payload } = recording;
const verifier = await createVerifier({
  group,
  basename: linkable.request.message.basename,
  raw: true,
});
const HEADER_BYTES = 10;

/** The recording has no leftovers, so these are made up: both keys, and a policy session. */
function soundReply(command) {
  const hex = toHex(command);
  if (nameOf(command) === "ReadPublic") {
    const area = hex.endsWith("0") ? recording.join.daaPublic : recording.join.ekPublic;
    return frame("8001", 0, toHex(word(area.length)).slice(4) + toHex(area));
  }
  if (nameOf(command) !== "GetCapability") return recording.recordedReply(command);
  const handles = command[14] === HT.TRANSIENT ? [0x80000000, 0x80000001] : [0x03000000];
  return frame(
    "8001",
    0,
    `00${[CAP.HANDLES, handles.length, ...handles].map(word).map(toHex).join("")}`,
  );
}

/** Makes the header, and the size of the parameters where it is `at`, agree with the bytes. */
function withSizes(bytes, growth, at) {
  const reply = Buffer.from(bytes);
  if (reply.length >= HEADER_BYTES) reply.writeUInt32BE(reply.length, 2);
  if (reply[1] === 2 && reply.length >= at + 4) {
    reply.writeUInt32BE((reply.readUInt32BE(at) + growth) >>> 0, at);
  }
  return reply;
}

/** Gives one of the reply's numbers of 32 bytes another length, and the point that holds it too. */
function withNumberResized(reply, { which, size }) {
  const starts = [...reply.keys()].filter((at) => reply[at] === 0 && reply[at + 1] === 32);
  const start = starts[which % starts.length];
  if (start === undefined) return reply;
  const number = [...Array(40).fill(0), ...reply.slice(start + 2, start + 34)].slice(72 - size);
  const resized = Array.from(reply).toSpliced(start, 34, 0, size, ...number);
  const point = [start - 1, start - 35].find((at) => reply[at] === 68);
  return point === undefined ? resized : resized.with(point, 36 + size);
}

const edits = editsWith(fewBytes(0x20, 0x21, 0x44));
const size = fc.oneof(fc.constantFrom(0, 31, 33), fc.nat(40));
const fault = fc.oneof(
  fc.record({ edits, isFramed: fc.constant(false) }),
  { arbitrary: fc.record({ edits }), weight: 4 },
  { arbitrary: fc.record({ number: fc.record({ which: position, size }) }), weight: 2 },
  fc.record({ code: fc.constantFrom(...Object.values(RC)) }),
  fc.record({ code: fc.oneof(fc.noBias(fc.nat(0xfff)), fc.nat(2 ** 32 - 1)) }),
  fc.record({ instead: fc.constantFrom(...recording.transcript.exchanges.map((e) => e.response)) }),
);

function spoiled(reply, { edits, number, code, instead, isFramed = true }, command) {
  if (code !== undefined) return frame("8001", code);
  if (instead !== undefined) return fromHex(instead);
  const bytes = number ? withNumberResized(reply, number) : edited(reply, edits);
  const parameters = HEADER_BYTES + (nameOf(command) === "CreatePrimary" ? 4 : 0);
  return isFramed ? withSizes(bytes, bytes.length - reply.length, parameters) : bytes;
}

/** The longest list of handles, each read and flushed, on two connections; and the work itself. */
const MOST_COMMANDS = 2 * 3 * 64 + 64;

/** Runs `action` on a new signer. Whatever happens, it ends, and closes what it has opened. */
async function survive(action, [faults, isExclusive]) {
  let [turns, connections] = [0, 0];
  const turnsOfSetUp = isExclusive ? 5 : 0;
  async function exchange(command) {
    const now = turns++;
    const due = faults.filter(([turn]) => turn % (action.turns + turnsOfSetUp) === now);
    const spoil = (reply, [, how]) => spoiled(reply, how, command);
    return Uint8Array.from(due.reduce(spoil, soundReply(command)));
  }
  function tpm() {
    connections++;
    return { exchange, isExclusive, close: () => void connections-- };
  }
  const signer = await createTpmSigner({ tpm, issuerName: recording.join.issuerName });
  const outcome = await outcomeOf(() => action.run(signer), AnonattestError);
  await signer.close();
  expect(outcome.error?.reason).not.toBe("tpm-unavailable"); // as which this fake's own fault shows
  expect(outcome.error?.message ?? "").not.toMatch(/undefined|NaN/);
  expect(connections).toBe(0);
  expect(turns).toBeLessThan(MOST_COMMANDS);
  return outcome;
}

const faults = fc.array(fc.tuple(fc.noBias(fc.nat(1000)), fault), { minLength: 1, maxLength: 3 });
const conversation = fc.tuple(faults, fc.boolean());
const JOIN = { turns: 9, run: (signer) => signer.respond({ group, challenge }) };
const PROVE = { turns: 4, run: (signer) => signer.prove(linkable.request) };

/** What a transport makes of these chunks. Bytes beyond a whole reply are its next one's. */
async function gather(chunks) {
  const buffer = new ReplyBuffer();
  const add = () => chunks.reduce((reply, chunk) => reply ?? buffer.add(chunk), undefined);
  return outcomeOf(add, AnonattestError);
}

fuzz("tpm", {
  "a join fails cleanly, or its request is the recorded one": {
    input: conversation,
    runs: 150,
    reaches: ["a response", "tpm-reply", "tpm-refused"],
    async check(input) {
      const { value, error } = await survive(JOIN, input);
      // The tag comes from the TPM's MAC key, which only the issuer can check.
      if (value) expect(toHex(value.slice(0, -32))).toBe(toHex(recording.response.slice(0, -32)));
      return error?.reason ?? "a response";
    },
  },

  "a proof fails cleanly, or verifies only if it is the recorded one": {
    input: conversation,
    runs: 150,
    reaches: ["valid", "invalid", "tpm-reply", "tpm-refused"],
    async check(input) {
      const { value, error } = await survive(PROVE, input);
      if (error) return error.reason;
      expect(value).toHaveLength(linkable.proof.length);
      const { status } = verifier.verify(linkable.assemble(value), payload);
      expect(status === "valid").toBe(toHex(value) === toHex(linkable.proof));
      return status;
    },
  },

  "a reply is gathered whole, or refused, however it is cut": {
    input: fc.tuple(
      fc.constantFrom(...recording.transcript.exchanges),
      editsWith(fewBytes(0x10), { minLength: 0 }),
      fc.oneof(fc.constant(0), fc.nat(MAX_REPLY_BYTES + 100)),
      chunkSizes,
    ),
    runs: 200,
    reaches: ["whole", "waiting", "tpm-reply"],
    async check([{ response }, changes, padding, sizes]) {
      const padded = withSizes([...fromHex(response), ...Array(padding).fill(7)], 0, HEADER_BYTES);
      const bytes = Buffer.from(edited(padded, changes));
      const { value, error } = await gather(cut(bytes, sizes));
      const size = bytes.length >= HEADER_BYTES ? bytes.readUInt32BE(2) : HEADER_BYTES;
      const isSound =
        /^800[12]/.test(toHex(bytes)) && size >= HEADER_BYTES && size <= MAX_REPLY_BYTES;
      if (value) expect([isSound, toHex(value)]).toEqual([true, toHex(bytes.subarray(0, size))]);
      else if (error) expect(isSound && size >= bytes.length).toBe(false);
      else expect(bytes.length).toBeLessThan(isSound ? size : HEADER_BYTES);
      return error?.reason ?? (value ? "whole" : "waiting");
    },
  },
});
