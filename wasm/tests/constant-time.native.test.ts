// Valgrind sees native builds only, and the optimisers on the way to the .wasm can add leaks of
// their own. So the shipped module must take the same path whatever the keys and the entropy.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as untraced from "@anonattest/sdk/epid";
import { describe, expect, test, vi } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { PREBUILT } from "../build.mjs";
import { tracingCopy } from "./trace.ts";

const RUNS = 3;
const require = createRequire(import.meta.url);
const several = (make) => Promise.all(Array.from({ length: RUNS }, make));

/** A group is public, and on BLS12-381 decoding its w takes variable time. That leaves no trace. */
function startTraced(module) {
  const { exports } = new WebAssembly.Instance(module);
  const name = "anonattest_bls12_381_epid_group_load";
  function loadGroup(...args) {
    const before = exports.trace.value;
    const result = exports[name](...args);
    exports.trace.value = before;
    return result;
  }
  return { exports: name in exports ? { ...exports, [name]: loadGroup } : exports };
}

describe.each([
  {
    curve: "fp256bn",
    folder: "epid/sha256",
    sigRlName: "sigrl-5",
    kinds: [{}, { split: true }, { compressed: true }],
  },
  { curve: "bls12-381", folder: "epid-bls12-381", sigRlName: "sigrl", kinds: [{}] },
])("$curve", async ({ curve, folder, sigRlName, kinds }) => {
  const module = new WebAssembly.Module(tracingCopy(join(PREBUILT, `epid-${curve}.wasm`)));
  const [group, issuerKey, sigRl] = ["group-bare", "issuer-key", sigRlName].map((name) =>
    readFileSync(join(ROOT, "tests/vectors", folder, `${name}.bin`)),
  );
  const issuer = await untraced.createIssuer({ group, key: issuerKey });
  const nonce = issuer.createNonce();

  /** The distinct traces of `scenario(sdk, input)`, each run in a new copy of the SDK. */
  async function tracesOf(inputs, scenario) {
    const traces = new Set();
    for (const input of inputs) {
      const instance = startTraced(module);
      vi.spyOn(WebAssembly, "instantiate").mockResolvedValueOnce({ module, instance });
      delete require.cache[require.resolve("@anonattest/sdk/epid")];
      await scenario(require("@anonattest/sdk/epid"), input);
      expect(instance.exports.trace.value).not.toBe(0n);
      traces.add(instance.exports.trace.value);
    }
    return traces.size;
  }

  test.each(kinds)("signing with a key of %j", async (kind) => {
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

  test.each(kinds.filter(({ compressed }) => !compressed))(
    "joining for a key of %j",
    async ({ split }) => {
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
    },
  );

  test("issuing, and acting as a CA", async () => {
    const request = (await untraced.createJoin({ group })).createRequest(nonce);
    const traces = await tracesOf(await several(() => {}), async (sdk) => {
      const fresh = await sdk.createIssuer({ curve, groupId: issuer.groupId });
      for (const kind of kinds) fresh.issueKey(kind);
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
});
