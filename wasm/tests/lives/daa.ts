// As constant-time.native.test.ts, for DAA. Its secret steps alternate with checks of public proofs,
// which take variable time, so this calls the module itself and traces each function apart.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { PREBUILT } from "../build.mjs";
import { tracingCopy } from "./trace.ts";

const transcript = readFileSync(join(ROOT, "tests/vectors/daa/tpm-transcript.json"), "utf8");
const { daaPublic, ekPublic } = JSON.parse(transcript).join;

/** The modulus need only be odd and of full length. */
const rsaPublic = `0001${ekPublic.slice(4, 100)}0800000000000100${"a5".repeat(256)}`;
const [p256Hello, rsaHello] = [ekPublic, rsaPublic].map((key) => `01${daaPublic}${key}`);

/** The sizes are those of formats.h. */
const CURVES = [
  {
    name: "fp256bn",
    prefix: "anonattest_daa_",
    sizes: { group: 354, issuerKey: 64, hello: 213, challenge: 169, response: 226 },
    credentialSizes: { bare: 260, issued: 324 },
    signatureSizes: { "": 356, shop: 421 },
    tpmHellos: { "P-256": p256Hello, RSA: rsaHello },
  },
  {
    name: "bls12-381",
    prefix: "anonattest_bls12_381_daa_",
    sizes: { group: 300, issuerKey: 76, hello: 120, challenge: 160, response: 232 },
    credentialSizes: { bare: 204, issued: 268 },
    signatureSizes: { "": 300, shop: 348 },
    tpmHellos: {},
  },
];

/** Enough for any output, and for any object but a group. */
const ROOM = 512;
const JOIN_TAG = 0x10d;

/** A new instance, whose secrets and entropy all follow from `seed`. */
function startModule(module, prefix, seed) {
  const { exports } = new WebAssembly.Instance(module);
  const memory = Buffer.from(exports.memory.buffer);
  const traces = {};
  let next = exports.host_memory_start();

  function reserve(size = ROOM) {
    const address = Math.ceil(next / 16) * 16;
    next = address + size;
    return address;
  }
  function put(bytes) {
    const address = reserve(bytes.length);
    memory.set(bytes, address);
    return address;
  }
  const words = (...values) => put(new Uint8Array(Uint32Array.from(values).buffer));
  const entropy = () => put(createHash("sha256").update(`${seed} ${next}`).digest());
  const call = (name, ...args) => exports[prefix + name](...args);

  /** `step` is a function's name, then anything that sets this call apart. */
  function trace(step, args, result = 0) {
    exports.trace.value = 0n;
    expect(call(step.split(" ")[0], ...args), step).toBe(result);
    traces[step] = exports.trace.value;
  }
  return { traces, memory, reserve, put, words, entropy, call, trace };
}

/** The trace of each step, from a new group to verified signatures. */
function tracesOfALife(
  module,
  { prefix, sizes, credentialSizes, signatureSizes, tpmHellos },
  seed,
) {
  const { traces, memory, reserve, put, words, entropy, call, trace } = startModule(
    module,
    prefix,
    seed,
  );
  const fieldsOf = (text, encoding) => {
    const bytes = Buffer.from(text, encoding);
    return [put(bytes), bytes.length];
  };
  const span = (text, encoding) => words(...fieldsOf(text, encoding));
  const rooms = (count) => Array.from({ length: count }, () => reserve());

  const [file, issuerKey, issuer, unused] = rooms(4);
  const groupSize = call("group_size");
  const group = reserve(groupSize);
  trace("group_create", [file, issuerKey, entropy()]);
  trace("group_load", [group, groupSize, words(file, sizes.group), 0]);
  trace("issuer_load", [issuer, ROOM, group, words(issuerKey, sizes.issuerKey)]);
  trace("issue_key", [reserve(), unused, issuer, entropy()]);

  const [key, endorsement, hello, challenge, pending, response, issued, membership] = rooms(8);
  const challenging = (greeting) => [challenge, pending, issuer, greeting, entropy()];
  const issuing = (answer) => [
    issued,
    pending,
    issuer,
    words(answer, sizes.response),
    0,
    entropy(),
  ];
  trace("secret_create", [endorsement, entropy()]);
  trace("derive_key", [key, entropy(), span("issuer"), 0]);
  trace("signer_hello", [hello, key, endorsement]);
  trace("signer_request", [unused, key, span("join"), entropy()]);
  for (const [kind, greeting] of Object.entries(tpmHellos)) {
    trace(`issuer_challenge for ${kind}`, challenging(span(greeting, "hex")));
  }
  trace("issuer_challenge for G1", challenging(words(hello, sizes.hello)));
  trace("signer_respond", [
    response,
    key,
    endorsement,
    file,
    words(challenge, sizes.challenge),
    entropy(),
  ]);
  const forged = put(memory.subarray(response, response + sizes.response));
  memory[forged + sizes.response - 1] ^= 1;
  const spare = put(memory.subarray(pending, pending + ROOM));
  trace("issue_credential with a wrong tag", issuing(forged).with(1, spare), JOIN_TAG);
  trace("issue_credential", issuing(response));
  trace("credential_check", [
    group,
    words(issued, credentialSizes.issued),
    words(hello, sizes.hello),
    entropy(),
  ]);
  trace("signer_accept without the proof", [
    membership,
    key,
    file,
    words(issued, credentialSizes.bare),
  ]);
  trace("signer_accept", [membership, key, file, words(issued, credentialSizes.issued)]);

  const [blinding, signature] = rooms(2);
  trace("randomize", [unused, blinding, issued, entropy()]);
  for (const basename of ["", "shop"]) {
    const message = [...["message", "nonce", basename].flatMap((text) => fieldsOf(text)), 0];
    const under = `under "${basename}"`;
    trace(`signer_prove ${under}`, [unused, membership, blinding, words(...message), entropy()]);
    trace(`sign ${under}`, [signature, membership, issued, words(...message), entropy()]);
    const claim = words(signature, signatureSizes[basename], ...message);
    trace(`verify ${under}`, [0, words(group, 0, 0, 0, 0), claim, entropy()]);
  }
  return traces;
}

/** These check a public proof. issue_key and the wrong tag cover the secrets of issue_credential. */
const isPublic = (step) => /^(group_load$|issue_credential$|verify )/.test(step);

describe.each(CURVES)("$name", (curve) => {
  const module = new WebAssembly.Module(tracingCopy(join(PREBUILT, `daa-${curve.name}.wasm`)));
  // About one proof in 256, or 116 on BLS12-381, draws its public nonce n again, and shows that. None
  // of these seeds' does.
  const lives = [1, 2, 3].map((seed) => tracesOfALife(module, curve, seed));
  const distinctTraces = (step) => new Set(lives.map((traces) => traces[step])).size;
  const steps = Object.keys(lives[0]);

  test.each(steps.filter((step) => !isPublic(step)))("%s always takes the same path", (step) => {
    expect(lives[0][step]).not.toBe(0n);
    expect(distinctTraces(step)).toBe(1);
  });

  test.each(steps.filter(isPublic))("the trace does show that %s depends on its data", (step) => {
    expect(distinctTraces(step)).toBe(lives.length);
  });
});
