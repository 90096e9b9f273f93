import { Device } from "@anonattest/device-sim";
import { expect, test } from "vitest";
import { encodeFrame } from "../../device-sim/src/protocol/frames.ts";
import { EXCHANGES, framesIn } from "./exchanges.ts";

/** Plays the released firmware. Only the sequence numbers are the host's to choose. */
function recordedLink(turns) {
  const waiting = [];
  return {
    async send(bytes) {
      const { request, answers } = turns.shift();
      const [[sent], [recorded]] = [bytes, request].map(framesIn);
      expect({ ...sent, sequence: recorded.sequence }).toEqual(recorded);
      const { sequence } = sent;
      waiting.push(
        ...answers.flatMap(framesIn).map((frame) => encodeFrame({ ...frame, sequence })),
      );
    },
    receive: async () => waiting.shift(),
  };
}

test.each(EXCHANGES)("the host says and understands the same as in $name", async ({ calls }) => {
  const turns = calls.flatMap((call) => call.turns);
  const device = new Device(recordedLink(turns));
  for (const { method, args, outcome } of calls) {
    const owner = method.startsWith("daa.") ? device.daa : device;
    const found = await owner[method.replace("daa.", "")](...args).then(
      (value) => ({ gives: value ?? null }),
      (error) => ({ throws: error }),
    );
    expect(found, method).toMatchObject(outcome);
  }
  expect(turns).toEqual([]);
});
