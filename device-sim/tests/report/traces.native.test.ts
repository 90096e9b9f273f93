// Signing takes one path whatever its secrets. Two runs of the report's program, which differ in
// every secret, must fetch the same instructions and touch the same memory, call by call.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { p } from "../../../core/tests/model/fields.ts";
import { functionsThatDivide } from "../../../core/tests/support/divisions.ts";
import { randomBytes } from "../../../core/tests/support/random.ts";
import { RESULTS } from "../../../core/tests/support/results.ts";
import { createMember, createRevocationList } from "../../../packages/sdk/dist/esm/epid/index.js";
import { scratchFolder, succeed } from "../../../tests/support/processes.ts";
import { basename, fromHex, group, message, vector } from "../../../tests/support/vectors.ts";
import { buildFor, CORES, makeCalls, runScript } from "../../scripts/report/board.mjs";
import { daa, EPID_INPUTS } from "../../scripts/report/inputs.mjs";

const OK = Number.parseInt(RESULTS.OK, 16);
const LISTED = Number.parseInt(RESULTS.MEMBER_LISTED, 16);
const plugin = join(scratchFolder(), "trace.so");
const loadGroup = ["group_load", group, undefined];
const loadIssuer = ["issuer_load", vector("sha256/issuer-key.bin")];
const sigRl = vector("sha256/sigrl-1.bin");
const entropy = () => randomBytes(32);

const UART_DIVIDERS = {
  "cortex-m4": ["stm32_usart_start"],
  "cortex-m0plus": [],
  rv32imac: ["fe310_uart_start"],
};

/** Two members, each with a `plain` and a `split` key of EPID, and a `daaKey`. */
const members = [];

/** Joins on a board, since the SDK does not take its entropy from the caller. */
async function keyWith(f, split) {
  const build = await buildFor("cortex-m4", "measure");
  const [secret, nonce] = [fromHex(f.toString(16).padStart(64, "0")), entropy()];
  const { request } = await makeCalls(build, {
    loadGroup,
    request: ["join_request", split, secret, nonce, entropy()],
  });
  const { credential } = await makeCalls(build, {
    loadGroup,
    loadIssuer,
    credential: ["issue_credential", request.output, nonce, entropy()],
  });
  const key = Buffer.concat([credential.output, secret]);
  const member = await createMember({ group, key });
  return { member, load: ["member_load", key, member.exportPrecomputation()] };
}

/** A signer cannot tell that no issuer made this credential. With the key 1, D is B. */
function daaKeyOfOne() {
  const [a, b, c] = [3, 2, 1].map((part) => daa.credential.subarray(65 * part, 65 * (part + 1)));
  return { key: fromHex("1".padStart(64, "0")), credential: Buffer.concat([a, b, c, b]) };
}

beforeAll(async () => {
  const source = join(import.meta.dirname, "trace_plugin.c");
  succeed("gcc", ["-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", source, "-o", plugin]);
  // One member's secrets are at the edges, where a shortcut would be most tempting.
  members.push(
    { plain: await keyWith(1n, false), split: await keyWith(p - 1n, true), daaKey: daaKeyOfOne() },
    { plain: await keyWith(p / 3n, false), split: await keyWith(p / 7n, true), daaKey: daa },
  );
});

/** For each call, its result, its count of instructions, and its two hashes. */
async function trace(build, program, calls, first = loadGroup) {
  const fields = [first, ...calls].flat();
  const { answers, stderr } = await runScript(build, program, fields, ["-plugin", plugin]);
  // The meter's measurement of itself comes first.
  const [[overhead], ...lines] = stderr
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" "));
  return calls.map(([call], index) => {
    const { result, instructions } = answers[index + 1];
    const [length, path, accesses] = lines[index + 1];
    expect(length - overhead, "the plugin's count against the board's").toBe(instructions);
    return { call, result, instructions, path, accesses };
  });
}

/** Each member's calls run in a QEMU of their own, so that all lies at the same addresses. */
async function traceEach(core, program, callsOf) {
  const build = await buildFor(core, program);
  return Promise.all(members.map((keys) => trace(build, program, callsOf(keys))));
}

const signing = (call, name, list) => [call, name, list, message, entropy()];

describe.each(CORES)("%s", (core) => {
  async function expectOneTrace(results, callsOf) {
    const [first, second] = await traceEach(core, "measure", callsOf);
    expect(first.map(({ result }) => result)).toEqual(results);
    expect(second).toEqual(first);
  }

  test("plain keys: with a random base, and presigned with a basename and a SigRL", () =>
    expectOneTrace([OK, OK, OK, OK], ({ plain }) => [
      plain.load,
      signing("sign"),
      signing("presign", basename),
      signing("sign_presigned", basename, sigRl),
    ]));

  test("split keys: with a basename, and streamed with a random base and a SigRL", () =>
    expectOneTrace([OK, OK, OK], ({ split }) => [
      split.load,
      signing("sign", basename),
      signing("sign_stream", undefined, sigRl),
    ]));

  test("a member that is first on a SigRL, and one that is last", async () => {
    const list = await createRevocationList({ kind: "sigRl", group });
    list.add(members.map(({ plain }) => ({ signature: plain.member.sign(message) })));
    await expectOneTrace([OK, LISTED, LISTED], ({ plain }) => [
      plain.load,
      signing("sign_stream", undefined, list.toBytes()),
      signing("sign", undefined, list.toBytes()),
    ]);
  });

  // One proof in 256 takes a longer path, to draw its public nonce n again if that begins with zero.
  // So the entropy here is fixed, at values for which none does.
  test("DAA: a whole member and the secure signer, with and without a basename", () =>
    expectOneTrace(Array(7).fill(OK), ({ daaKey: { key, credential } }) => {
      const fixed = createHash("sha256").update(key).digest();
      return [
        ["daa_group_load", daa.group],
        ["daa_derive_key", fixed, daa.issuerName, [0]],
        ["daa_signer_accept", key, credential],
        ["daa_sign", credential, "", message, fixed],
        ["daa_sign", credential, basename, message, fixed],
        ["daa_randomize", credential, fixed],
        ["daa_signer_prove", basename, message, fixed],
      ];
    }));

  // The protocols are the same source, so one core signs. A join covers each core's arithmetic.
  test("on BLS12-381: asking to join, and on Cortex-M4 signing", async () => {
    const { group, key, otherKey, joinSecret } = EPID_INPUTS["bls12-381"];
    const build = await buildFor(core, "measure_bls12_381");
    const traceOf = async (secret, key) => {
      const calls = [["join_request", false, secret, entropy(), entropy()]];
      if (core === "cortex-m4") {
        const precomputation = (await createMember({ group, key })).exportPrecomputation();
        calls.push(["member_load", key, precomputation], signing("sign"));
      }
      return trace(build, "measure_bls12_381", calls, ["group_load", group, undefined]);
    };
    const first = await traceOf(fromHex("1".padStart(64, "0")), key);
    expect(first.map(({ result }) => result)).toEqual(first.map(() => OK));
    expect(await traceOf(joinSecret, otherKey)).toEqual(first);
  });

  test("nothing divides but a UART's driver, for its baud rate", async () => {
    const objdump = `${core === "rv32imac" ? "riscv64-unknown-elf" : "arm-none-eabi"}-objdump`;
    const found = new Set();
    for (const program of ["measure", "measure_bls12_381"]) {
      const path = join((await buildFor(core, program)).folder, `${program}.elf`);
      for (const name of await functionsThatDivide(path, objdump)) found.add(name);
    }
    expect([...found]).toEqual(UART_DIVIDERS[core]);
  });

  test("a planted branch and a planted lookup show, though the counts are equal", async () => {
    const [[, first], [, second]] = await traceEach(core, "leaky", ({ plain }) => [
      plain.load,
      signing("sign"),
    ]);
    expect([first.result, second.result]).toEqual([OK, OK]);
    expect(second.instructions).toBe(first.instructions);
    expect(second.path).not.toBe(first.path);
    expect(second.accesses).not.toBe(first.accesses);
  });
});
