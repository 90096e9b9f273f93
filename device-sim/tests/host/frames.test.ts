import fc from "fast-check";
import { expect, test } from "vitest";
import { codeBlocks } from "../../../tests/support/markdown.ts";
import { flipBit, fromHex } from "../../../tests/support/vectors.ts";
import { crc32, encodeFrame, FrameDecoder } from "../../src/protocol/frames.ts";

const RUNS = { seed: 1, numRuns: 200 };
const bytes = (maxLength) =>
  fc
    .array(fc.oneof(fc.nat(255), fc.constantFrom(0xc0, 0xc1, 0x7d)), { maxLength, size: "max" })
    .map((values) => Uint8Array.from(values));
const frames = fc.record({ type: fc.nat(255), sequence: fc.nat(0xffff), payload: bytes(264) });
const decode = (...chunks) => {
  const decoder = new FrameDecoder();
  return chunks.flatMap((chunk) => decoder.push(chunk));
};

test("the checksum is zlib's", () => expect(crc32(Buffer.from("123456789"))).toBe(0xcbf43926));

test("the frames in the manual are those of this code", () => {
  const lines = codeBlocks("docs/device-protocol.md", "text")[0].trim().split("\n");
  expect(lines.map((line) => fromHex(line.replaceAll(" ", "")))).toEqual([
    encodeFrame({ type: 0x01, sequence: 0xc0, payload: new Uint8Array(8) }),
    encodeFrame({ type: 0x83, sequence: 0, payload: Uint8Array.of(0x80, 0x01) }),
  ]);
});

test("a frame is found after any garbage, wherever the stream is cut", () => {
  const property = fc.property(bytes(600), frames, fc.nat(), (garbage, frame, at) => {
    const stream = Buffer.concat([garbage, encodeFrame(frame)]);
    const cut = at % stream.length;
    const found = decode(stream.subarray(0, cut), stream.subarray(cut));
    expect(found.pop()).toEqual({ version: 1, ...frame });
    expect(new Set(found)).toEqual(new Set(garbage.length ? ["damaged"] : []));
  });
  fc.assert(property, RUNS);
});

test("no frame survives a flipped bit", () => {
  const frame = encodeFrame({ type: 1, sequence: 0xc17d, payload: Uint8Array.of(0, 0xc0, 0xe0) });
  for (let bit = 0; bit < 8 * frame.length; bit++) {
    expect(decode(flipBit(frame, bit)).filter((found) => found !== "damaged")).toEqual([]);
  }
});

test("a payload past the limit is damage", () => {
  const frame = encodeFrame({ type: 1, sequence: 1, payload: new Uint8Array(265) });
  expect(decode(frame)).toEqual(["damaged"]);
});
