// Valgrind sees native builds only, and the optimisers on the way to the .wasm can add leaks of
// their own. So the shipped module must take the same path whatever the keys and the entropy.

import { createRequire } from "node:module";
import { join } from "node:path";
import * as untraced from "@anonattest/sdk/epid";
import { expect, test, vi } from "vitest";
import { vector } from "../../tests/support/vectors.ts";
import { PREBUILT } from "../build.mjs";
import { tracingCopy } from "./trace.ts";

const RUNS = 3;
const module = new WebAssembly.Module(tracingCopy(join(PREBUILT, "epid-fp256bn.wasm")));
const require = createRequire(import.meta.url);

/** The distinct traces of `scenario(sdk, input)`, each run in a new copy of the SDK. */
async function tracesOf(inputs, scenario) {
  const traces = new Set();
  for (const input of inputs) {
    const instance = new WebAssembly.Instance(module);
    vi.spyOn(WebAssembly, "instantiate").mockResolvedValueOnce({ module, instance });
    delete require.cache[require.resolve("@anonattest/sdk/epid")];
    await scenario(require("@anonattest/sdk/epid"), input);
    expect(instance.exports.trace.value).not.toBe(0n);
    traces.add(instance.exports.trace.value);
  }
  return traces.size;
}

const several = (make) => Promise.all(Array.from({ length: RUNS }, make));
const group = vector("sha256/group-bare.bin");
const issuerKey = vector("sha256/issuer-key.bin");
const issuer = await untraced.createIssuer({ group, key: issuerKey });
const nonce = issuer.createNonce();

test.each([{}, { split: true }, { compressed: true }])("signing with a key of %j", async (kind) => {
  const sigRl = vector("sha256/sigrl-5.bin");
  const keys = await several(() => issuer.issueKey(kind));
  const traces = await tracesOf(keys, async (sdk, key) => {
    const member = await sdk.createMember({ group, key, sigRl });
    // The later rounds use the tables.
    for (let round = 0; round < 2; round++) {
      member.sign("message");
      member.sign("message", { basename: "shop" });
      member.sign("message", { presignature: member.presign() });
    }
  });
  expect(traces).toBe(1);
});

test("a revoked member does not show which entry is its own", async () => {
  const keys = await several(() => issuer.issueKey());
  const list = await untraced.createRevocationList({ kind: "sigRl", group });
  for (const key of keys) {
    list.add({ signature: (await untraced.createMember({ group, key })).sign("") });
  }
  const traces = await tracesOf(keys, async (sdk, key) => {
    const member = await sdk.createMember({ group, key, sigRl: list.toBytes() });
    expect(() => member.sign("message")).toThrow(/sigRl/);
  });
  expect(traces).toBe(1);
});

test.each([false, true])("joining, with split %s", async (split) => {
  const joins = await several(async () => {
    const device = await untraced.createJoin({ group, split });
    const credential = issuer.issueCredential(device.createRequest(nonce), nonce);
    return { secret: device.exportSecret(), credential };
  });
  const traces = await tracesOf(joins, async (sdk, { secret, credential }) => {
    await sdk.createJoin({ group, split });
    const device = await sdk.createJoin({ group, split, secret });
    device.createRequest(nonce);
    device.finish(credential);
  });
  expect(traces).toBe(1);
});

test("issuing, and acting as a CA", async () => {
  const request = (await untraced.createJoin({ group })).createRequest(nonce);
  const traces = await tracesOf(await several(() => {}), async (sdk) => {
    const fresh = await sdk.createIssuer({ groupId: issuer.groupId });
    for (const kind of [{}, { split: true }, { compressed: true }]) fresh.issueKey(kind);
    (await sdk.createIssuer({ group, key: issuerKey })).issueCredential(request, nonce);
    (await sdk.createCa()).sign("group", group);
  });
  expect(traces).toBe(1);
});

test("the trace does show a dependence on data: verifying takes variable time", async () => {
  const member = await untraced.createMember({ group, key: issuer.issueKey() });
  const traces = await tracesOf(await several(() => member.sign("")), async (sdk, signature) => {
    (await sdk.createVerifier({ group })).verify(signature, "");
  });
  expect(traces).toBe(RUNS);
});
