// What the fast-check targets share: running for a count or for CPU time, and damaging input.

import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { fc } from "../support/properties.ts";
import { describeRun } from "./figures.mjs";

const SECONDS = Number(process.env.FUZZ_CPU_SECONDS ?? 0);
/** Shrinking an input that is slow could take hours. */
const SECONDS_OF_SHRINKING = 10;

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Only `npm run fuzz` looks at the time. A slow input gets a second try, after the compiler's work. */
async function timed(check, input, mostSeconds) {
  for (let tries = 1; ; tries++) {
    const start = cpuSeconds();
    const outcome = await check(input);
    const seconds = cpuSeconds() - start;
    if (SECONDS === 0 || seconds < mostSeconds) return outcome;
    if (tries === 2) throw new Error(`this input takes ${seconds.toFixed(1)} CPU seconds`);
  }
}

/**
 * Makes a test of each property. Its `check` takes a value of `input` and names the outcome. It has
 * `runs` inputs, among which must be all that it `reaches`, or else an equal share of the time.
 */
export function fuzz(target, properties) {
  const share = SECONDS / Object.keys(properties).length;
  for (const [title, property] of Object.entries(properties)) {
    const { input, check, runs, reaches, mostSeconds = 2 } = property;
    test(title, async () => {
      const outcomes = {};
      let executions = 0;
      let failedAt = Number.POSITIVE_INFINITY;
      const counted = fc.asyncProperty(input, async (value) => {
        if (cpuSeconds() - failedAt > SECONDS_OF_SHRINKING) return;
        const outcome = await timed(check, value, mostSeconds).catch((error) => {
          failedAt = Math.min(failedAt, cpuSeconds());
          throw error;
        });
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
        executions++;
      });
      const start = cpuSeconds();
      let { seed } = fc.readConfigureGlobal();
      do {
        await fc.assert(counted, { numRuns: runs, seed: seed++ });
        vi.clearAllMocks(); // they keep each call
        await setImmediate();
      } while (cpuSeconds() - start < share);
      const figures = { executions, seconds: cpuSeconds() - start, steps: { [title]: outcomes } };
      if (SECONDS > 0) console.log(describeRun(target, figures));
      expect(Object.keys(outcomes)).toEqual(expect.arrayContaining(reaches));
    });
  }
}

/** Anywhere in a sequence of any length, once taken modulo that. Often near its start. */
export const position = fc.oneof({ arbitrary: fc.noBias(fc.nat(2 ** 30)), weight: 3 }, fc.nat(24));

/** Each edit overwrites with a piece, inserts it, replaces a range by it, or ends there with it. */
export function editsWith(piece, { minLength = 1, maxLength = 3 } = {}) {
  const removed = fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 4 },
    { arbitrary: fc.constant(0), weight: 2 },
    { arbitrary: fc.nat(40), weight: 2 },
    fc.constant(Number.POSITIVE_INFINITY),
  );
  return fc.array(fc.record({ at: position, removed, piece }), { minLength, maxLength });
}

/** Takes any sequence, and gives an array. */
export function edited(sequence, edits) {
  return edits.reduce(
    (items, { at, piece, removed = piece.length }) =>
      items.toSpliced(at % (items.length + 1), removed, ...piece),
    Array.from(sequence),
  );
}

/** A few bytes, among which those at the ends of ranges and the `special` ones are common. */
export function fewBytes(...special) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff, ...special));
  return fc.oneof(fc.tuple(byte), fc.array(byte, { maxLength: 8 }));
}

/** The sizes of chunks, which `cut` goes through again and again. */
export const chunkSizes = fc.array(
  fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 400 })),
  {
    minLength: 1,
  },
);

export function cut(bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
    chunks.push(Uint8Array.from(bytes.slice(at, at + sizes[chunks.length % sizes.length])));
  }
  return chunks;
}

/** The value of a call, or the `error` that it throws, which must be of this class and give a hint. */
export async function outcomeOf(call, errorClass) {
  try {
    return { value: await call() };
  } catch (error) {
    if (!(error instanceof errorClass)) throw error;
    expect(error.hint).toMatch(/\w/);
    expect(`${error.message} ${error.hint}`.length).toBeLessThan(20_000);
    return { error };
  }
}

export { fc };
