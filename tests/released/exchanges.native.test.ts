import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ANSWERS } from "../../device-sim/src/protocol/constants.ts";
import { NativeBoard } from "../../device-sim/tests/support/native.ts";
import { toHex } from "../support/vectors.ts";
import { EXCHANGES, framesIn } from "./exchanges.ts";

const FLASHES = new URL("../../device-sim/tests/app/format-1/", import.meta.url);
const CODE_BYTES = 2;

/** Ticks and random values differ from run to run, and a later firmware may append to a reply. */
function shapeOf({ version, type, sequence, payload }, recorded) {
  if (type !== ANSWERS.result) return { version, type, sequence, size: payload.length };
  const size = Math.min(payload.length, recorded?.payload.length);
  return { version, type, sequence, size, code: toHex(payload.subarray(0, CODE_BYTES)) };
}

test.each(EXCHANGES)("the firmware answers as in $name", async ({ curve, flash, calls }) => {
  const board = new NativeBoard({ curve });
  await board.feed("");
  if (flash) {
    const stored = gunzipSync(readFileSync(new URL(`${flash}.bin.gz`, FLASHES)));
    board.tamper((bytes) => bytes.set(stored));
  }
  const turns = calls.flatMap((call) => call.turns);
  const recorded = turns.flatMap(({ answers }) => answers.flatMap(framesIn));
  const { stdout } = await board.feed(Buffer.concat(turns.map(({ request }) => request)));
  expect(framesIn(stdout).map((frame, index) => shapeOf(frame, recorded[index]))).toEqual(
    recorded.map((frame) => shapeOf(frame, frame)),
  );
});
