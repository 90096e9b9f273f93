import { expect, test } from "vitest";
import { encodeBody } from "../../src/protocol/body.ts";
import { concat, integer } from "../../src/protocol/bytes.ts";
import { ANSWERS, COMMANDS, PART_BYTES } from "../../src/protocol/constants.ts";
import { encodeFrame } from "../../src/protocol/frames.ts";
import { traceLink } from "../../src/protocol/trace.ts";

const SECRET = 0xee;
const filled = (size, byte) => new Uint8Array(size).fill(byte);
const countOf = (digits, frames) =>
  frames.flatMap(({ hex }) => hex.match(/../g)).filter((byte) => byte === digits).length;

/** A line that echoes, so that a test sends the device's frames too. */
function tracedLine() {
  const frames = [];
  const sent = [];
  const line = { send: async (bytes) => sent.push(bytes), receive: async () => sent.at(-1) };
  const link = traceLink(line, (frame) => frames.push(frame));
  function sendPart(type, body, offset) {
    const part = body.subarray(offset, offset + PART_BYTES);
    const payload = concat([integer(body.length, 4), integer(offset, 4), part]);
    return link.send(encodeFrame({ type, sequence: 1, payload }));
  }
  function answer(bytes) {
    sent.push(bytes);
    return link.receive(0);
  }
  return { frames, sent, link, sendPart, answer };
}

test("frames pass unchanged, and are named", async () => {
  const { frames, sent, link, answer } = tracedLine();
  const request = encodeFrame({ type: COMMANDS.identify, sequence: 0xc0, payload: filled(8, 0) });
  await link.send(request);
  const refusal = encodeFrame({
    type: ANSWERS.result,
    sequence: 0xc0,
    payload: integer(0x8009, 2),
  });
  expect([sent[0], await answer(refusal)]).toEqual([request, refusal]);
  await answer(Uint8Array.of(0xc0, SECRET, 0xc1));
  expect(frames).toMatchObject([
    { from: "host", name: "identify", hex: "010100c0000000000000000099395688" },
    { from: "device", name: "result", code: "no-key" },
    { from: "device", name: "damaged", hex: "" },
  ]);
});

test.each(["seed", "key", "precomputation", "credential", "blinding", "nonce"])(
  "a %s is hidden wherever the parts are cut, in copies and echoes too",
  async (name) => {
    for (let size = 240; size < 256; size++) {
      const { frames, link, sendPart } = tracedLine();
      const body = encodeBody([
        ["group", filled(size, 0x11)],
        [name, filled(300, SECRET)],
        ["basename", filled(9, 0x22)],
      ]);
      for (const offset of [0, 256, 256, 512]) await sendPart(COMMANDS.daaProvision, body, offset);
      await link.receive(0);
      const withoutChecksums = frames.map(({ hex }) => ({ hex: hex.slice(0, -8) }));
      expect(countOf("ee", withoutChecksums)).toBe(0);
      expect(frames[0].hex).toContain("11".repeat(240));
      expect(frames[3].hex).toMatch(/(22){9}x{8}$/);
      expect(frames[3]).toMatchObject({ name: "daa-provision", part: { fields: ["basename"] } });
    }
  },
);

test("a part whose beginning was missed is hidden whole", async () => {
  const { frames, sendPart } = tracedLine();
  await sendPart(COMMANDS.provision, filled(300, SECRET), 256);
  expect(countOf("xx", frames)).toBe(300 - 256 + 4);
});

test("the nonce in the reply to a join request is hidden", async () => {
  const { frames, sendPart, answer } = tracedLine();
  await sendPart(COMMANDS.joinRequest, filled(0, 0), 0);
  const payload = concat([integer(0, 2), filled(32, SECRET), filled(128, 0x11)]);
  await answer(encodeFrame({ type: ANSWERS.result, sequence: 1, payload }));
  expect(frames[1].code).toBe("ok");
  expect(frames[1].hex).toMatch(/^018000010000x{64}(11){128}x{8}$/);
});
