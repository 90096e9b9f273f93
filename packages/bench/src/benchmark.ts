/** What a suite gives the runner. */

import type { Operation } from "./report.js";

export interface Trial<Value = unknown> {
  /** The only part that is timed. */
  call(): Value | Promise<Value>;
  isRight(value: Value): boolean | Promise<boolean>;
  maxEntries?: number;
}

export interface Benchmark extends Operation {
  /** With `listLength`: the earlier operation that is the same call without the list. */
  baseline?: string;
  prepare(): Promise<Trial>;
}

/** The device lacks something, which is no fault. */
export class Unavailable extends Error {}

/** It only lets `isRight` infer its parameter. */
export const trial = <Value>(parts: Trial<Value>): Trial => parts;

/** For what several benchmarks share. If it fails, they all do, and it is not tried again. */
export function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export const randomBytes = (length: number) => crypto.getRandomValues(new Uint8Array(length));
