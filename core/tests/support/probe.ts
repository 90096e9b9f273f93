// Putting requests to the probe of each build. probe/probe.h describes the protocol.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { toHex } from "../../../tests/support/vectors.ts";
import { BUILDS, buildProgram } from "./builds.ts";

/** For a probe whose integers have this many bytes. */
export function withIntegersOf(bytes) {
  /** Hex of bytes, of a bigint, of a one-byte number or boolean, or of a list of these. */
  function hex(value) {
    if (typeof value === "string") return value.toLowerCase();
    if (typeof value === "bigint") return value.toString(16).padStart(2 * bytes, "0");
    if (value instanceof Uint8Array) return toHex(value);
    if (Array.isArray(value)) return value.map(hex).join("");
    return Number(value).toString(16).padStart(2, "0");
  }
  return { hex, request: (operation, ...operands) => `${operation} ${hex(operands)}` };
}

export const { hex, request } = withIntegersOf(32);

export const u32 = (value) => (value >>> 0).toString(16).padStart(8, "0");
export const sized = (value) => u32(hex(value).length / 2) + hex(value);
export const optional = (value) => (value === undefined ? hex(false) : hex([true, sized(value)]));

/** The time is only a guard against a hang. */
const LIMITS = { maxBuffer: 1 << 28, timeout: 500_000 };

function nativeProbe(path, { emulator = [] }) {
  const [program, ...args] = [...emulator, path];
  return (requests) =>
    new Promise((resolve, reject) => {
      const child = execFile(program, args, LIMITS, (error, stdout) =>
        error ? reject(error) : resolve(stdout.split("\n").slice(0, -1)),
      );
      // A probe that aborts stops reading, and its exit tells why.
      child.stdin.on("error", () => {});
      child.stdin.end(`${requests.join("\n")}\n`);
    });
}

async function wasmProbe(path) {
  const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
  const memory = Buffer.from(exports.memory.buffer);
  return async (requests) =>
    requests.map((line) => {
      memory.write(`${line}\0`, exports.probe_line(), "latin1");
      const answer = exports.probe_answer();
      return memory.toString("latin1", answer, memory.indexOf(0, answer));
    });
}

const probes = new Map();

/** One build's answers. */
export async function ask(build, requests) {
  if (!probes.has(build)) {
    const start = build.compiler === "emcc" ? wasmProbe : nativeProbe;
    probes.set(
      build,
      buildProgram(build, build.probe ?? "probe").then((path) => start(path, build)),
    );
  }
  const answers = await (await probes.get(build))(requests);
  expect(answers, build.name).toHaveLength(requests.length);
  return answers;
}

/** The answers, on which all the builds must agree. */
export async function agreedAnswers(requests, builds = BUILDS) {
  expect(requests).not.toEqual([]);
  const [first, ...others] = await Promise.all(builds.map((build) => ask(build, requests)));
  for (const [index, answers] of others.entries()) {
    const at = answers.findIndex((answer, line) => answer !== first[line]);
    const names = `${builds[index + 1].name} against ${builds[0].name}`;
    expect(answers[at], `${names}: ${requests[at]}`).toBe(first[at]);
  }
  return first;
}

/** Each case is a request and the answer that every build must give. */
export async function expectAnswers(cases, builds = BUILDS) {
  const requests = cases.map(([line]) => line);
  const answers = await agreedAnswers(requests, builds);
  const at = answers.findIndex((answer, line) => answer !== hex(cases[line][1]));
  if (at >= 0) expect(answers[at], requests[at]).toBe(hex(cases[at][1]));
}

/** An `expectAnswers` that also puts one case in every `stride` to these slower builds. */
export const alsoOn =
  (crossBuilds, stride = 1) =>
  (cases, builds) => {
    const sample = cases.filter((_, index) => index % stride === 0);
    return Promise.all([
      expectAnswers(cases, builds),
      crossBuilds.length > 0 && expectAnswers(sample, crossBuilds),
    ]);
  };

/** In the order of their codes in a group id, as node:crypto names them. */
export const HASHES = ["sha256", "sha384", "sha512", "sha512-256"];

export const buildsWithHash = (hash) =>
  BUILDS.filter(({ switches }) => hash === "sha256" || !switches.includes("SHA256_ONLY"));
