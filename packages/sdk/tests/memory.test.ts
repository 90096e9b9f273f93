import { inspect } from "node:util";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { BLS, CURVES, epidOn } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { fillers, listOf } from "../../../tests/support/lists.ts";
import { group, key, message, vector } from "../../../tests/support/vectors.ts";

const signature = vector("sigs/sha256-plain-random-base.bin");

/** An SDK that has not yet loaded its module, and a way to that module's exports. */
let sdk: typeof import("@anonattest/sdk/epid");
let instantiate: ReturnType<typeof vi.spyOn>;
beforeEach(async () => {
  vi.resetModules();
  instantiate = vi.spyOn(WebAssembly, "instantiate");
  sdk = await import("@anonattest/sdk/epid");
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const moduleExports = () => instantiate.mock.settledResults.at(-1).value.instance.exports;
const memory = () => Buffer.from(moduleExports().memory.buffer);
const isStackClean = () =>
  memory()
    .subarray(0, moduleExports().stack_end())
    .every((byte) => byte === 0);

describe("loading the module", () => {
  test("happens on first use, and once", async () => {
    expect(instantiate).not.toHaveBeenCalled();
    await Promise.all([sdk.createVerifier({ group }), sdk.createMember({ group, key })]);
    await sdk.createCa();
    expect(instantiate).toHaveBeenCalledOnce();
  });

  test("is of the curve in use alone, and a CA says which it lacks", async () => {
    const bls = epidOn(BLS);
    const authority = await sdk.createCa();
    expect(thrownBy(() => authority.sign("group", bls.group))).toMatchObject({
      reason: "curve-not-loaded",
      hint: 'give createCa the option curve: "bls12-381"',
    });
    expect([sdk.curveOf(bls.group), instantiate.mock.calls.length]).toEqual([BLS, 1]);
    await Promise.all([sdk.createVerifier({ group: bls.group }), sdk.createCa({ curve: BLS })]);
    expect(instantiate).toHaveBeenCalledTimes(2);
    expect(authority.sign("group", bls.group)).toHaveLength(288);
  });

  test("says when it is blocked, and can be tried again", async () => {
    instantiate.mockRejectedValueOnce(new WebAssembly.CompileError("blocked"));
    await expect(sdk.createVerifier({ group })).rejects.toMatchObject({
      reason: "webassembly-unavailable",
    });
    expect((await sdk.createVerifier({ group })).verify(signature, message).status).toBe("valid");
  });

  test("does not let the caller change inputs meanwhile", async () => {
    for (const _ of ["while loading", "once loaded"]) {
      const options = { group: group.slice(), key: key.slice() };
      const pending = sdk.createMember(options);
      options.key.fill(0);
      options.group = undefined;
      expect((await pending).sign("")).toHaveLength(360);
    }
  });
});

describe("memory", () => {
  test("stays flat as verifiers come and go, and evicted ones still work", async () => {
    const survivor = await sdk.createVerifier({ group, privRl: vector("sha256/privrl-3.bin") });
    const churn = async () => {
      for (let i = 0; i < 400; i++) await sdk.createVerifier({ group });
      for (let i = 0; i < 6; i++) {
        expect(survivor.verify(signature, message).status).toBe("valid");
        expect(survivor.verify(vector("sigs/revoked-key.bin"), message).status).toBe("revoked-key");
      }
      return memory().length;
    };
    await churn();
    const settled = await churn();
    expect(await churn()).toBeLessThanOrEqual(settled + 256 * 1024);
    expect(settled).toBeLessThan(8 << 20);
  });

  test("keeps the long lists of many verifiers, rather than copy them in for each call", async () => {
    const groupRl = await listOf({ kind: "groupRl" }, fillers(100_000, 16));
    const verifiers = [];
    while (verifiers.length < 10) verifiers.push(await sdk.createVerifier({ group, groupRl }));
    const round = () => verifiers.map((verifier) => verifier.verify(signature, message).status);
    for (let i = 0; i < 4; i++) round();

    const copy = vi.spyOn(Uint8Array.prototype, "set");
    expect(round()).toEqual(Array(10).fill("valid"));
    expect(Math.max(...copy.mock.calls.map(([source]) => source.length))).toBeLessThan(1000);
  });

  test("does not grow with refused or replaced lists", async () => {
    const entries = fillers(50_000, 64);
    const listFor = (basename, version) =>
      listOf({ kind: "verifierRl", group, basename }, entries, version);
    const verifier = await sdk.createVerifier({ group, basename: "shop" });
    const foreign = await listFor("bank", 100);
    const sizes = [];
    for (let version = 1; version <= 16; version++) {
      expect(thrownBy(() => verifier.update({ verifierRl: foreign })).code).toBe("list-mismatch");
      verifier.update({ verifierRl: await listFor("shop", version) });
      verifier.verify(signature, message);
      sizes.push(memory().length);
    }
    expect(sizes.at(-1)).toBe(sizes[7]);
  });

  test("that runs out during an update leaves the old lists in force", async () => {
    const verifier = await sdk.createVerifier({ group });
    verifier.verify(signature, message);
    const groupRl = await listOf({ kind: "groupRl" }, fillers(100_000, 16));
    await sdk.createVerifier({ group, groupRl }); // room for the list, but not for its index
    vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
      throw new RangeError("out of memory");
    });
    expect(thrownBy(() => verifier.update({ groupRl })).reason).toBe("memory");
    expect(verifier.listVersions).toEqual({});
    expect(verifier.verify(signature, message).status).toBe("valid");
  });

  test("holds a list larger than the base budget", async () => {
    const list = await sdk.createRevocationList({ kind: "groupRl" });
    const others = Array.from({ length: 400_000 }, (_, i) => ({
      entry: new Uint32Array([1, 0, 0, i << 8]),
    }));
    list.add([...others, { groupId: group.subarray(4, 20) }]);
    const verifier = await sdk.createVerifier({ group, groupRl: list.toBytes() });
    expect(verifier.verify(signature, message)).toMatchObject({
      status: "revoked-group",
      entry: 400_000,
    });
  });
});

describe.each(CURVES)("secrets on %s", (curve) => {
  const { ca, group, key, read } = epidOn(curve);
  const signature = read("sig-plain");

  test("leave no byte in the module's memory after signing", async () => {
    const member = await sdk.createMember({ group, key });
    const before = Buffer.from(memory());
    for (let i = 0; i < 4; i++)
      member.sign(message, { presignature: i % 2 ? member.presign() : undefined });
    thrownBy(() => member.sign(message, { basename: "anonattest/epid/generator/" }));
    member.exportPrecomputation();
    expect(memory().findIndex((byte, at) => byte !== 0 && byte !== before[at])).toBe(-1);

    // A public call is not wiped, so the check above can tell the difference.
    (await sdk.createVerifier({ group })).verify(signature, message);
    expect(isStackClean()).toBe(false);
  });

  test("leave the stack clean, and no key behind, in every role", async () => {
    const secrets = [];
    const expectNoTrace = (result, ...more) => {
      secrets.push(...more.map((secret) => secret.slice(-32)));
      expect(isStackClean()).toBe(true);
      for (const secret of secrets) expect(memory().includes(secret)).toBe(false);
      return result;
    };
    const authority = await sdk.createCa({ curve });
    expectNoTrace(authority, authority.exportKey());
    expectNoTrace(authority.sign("group", group));
    const issuer = await sdk.createIssuer({ curve });
    expectNoTrace(issuer, issuer.exportKey());
    expectNoTrace(null, issuer.issueKey(), issuer.issueKey({ compressed: curve !== BLS }));
    const join = await sdk.createJoin({ group: issuer.group });
    expectNoTrace(join, join.exportSecret());
    const nonce = issuer.createNonce();
    const request = expectNoTrace(join.createRequest(nonce));
    const credential = expectNoTrace(issuer.issueCredential(request, nonce));
    const joined = expectNoTrace(join.finish(credential));
    expectNoTrace(await sdk.createMember({ group: issuer.group, key: joined }));
    expectNoTrace(await sdk.createMember({ group, key: joined }).catch((error) => error));
  });

  async function holders() {
    const member = await sdk.createMember({ group, key });
    for (let i = 0; i < 3; i++) member.sign("");
    const presignature = member.presign();
    const issuer = await sdk.createIssuer({ curve });
    const join = await sdk.createJoin({ group, ca });
    const authority = await sdk.createCa({ curve });
    return [
      [presignature, [], () => member.sign("", { presignature })],
      [member, ["curve", "groupId", "split"], () => member.sign("")],
      [issuer, ["curve", "group", "groupId"], () => issuer.issueKey()],
      [join, ["curve"], () => join.createRequest(new Uint8Array(32))],
      [authority, ["certificate"], () => authority.sign("group", group)],
    ];
  }

  test("are not properties, so logs and JSON cannot show them", async () => {
    for (const [holder, publicNames] of await holders()) {
      expect(Reflect.ownKeys(holder).sort()).toEqual(publicNames);
      if (publicNames.length === 0)
        expect(inspect(holder, { showHidden: true })).toMatch(/^\w+ \{\}$/);
    }
  });

  test.each(["wipe", Symbol.dispose])("are gone after %s", async (method) => {
    for (const [holder, , use] of await holders()) {
      holder[method]();
      holder[method]();
      expect(thrownBy(use).reason).toMatch(/^(wiped|presignature-spent)$/);
    }
  });
});

test.each([
  ["missing", undefined],
  ["idle", { getRandomValues: (bytes) => bytes }],
  ["stuck", { getRandomValues: (bytes) => bytes.fill(0xff) }],
])("with a generator that is %s, nothing is made but verdicts", async (_, generator) => {
  const member = await sdk.createMember({ group, key });
  const issuer = await sdk.createIssuer();
  vi.stubGlobal("crypto", generator);
  const refusal = { code: "refused", reason: "entropy" };
  for (const use of [
    () => member.sign(""),
    () => member.presign(),
    () => issuer.issueKey(),
    () => issuer.createNonce(),
  ]) {
    expect(thrownBy(use)).toMatchObject(refusal);
  }
  for (const create of [sdk.createCa, sdk.createIssuer, () => sdk.createJoin({ group })]) {
    await expect(create()).rejects.toMatchObject(refusal);
  }
  expect((await sdk.createVerifier({ group })).verify(signature, message).status).toBe("valid");
});

test("a generator that repeats itself makes no second key or presignature", async () => {
  const members = [await sdk.createMember({ group, key }), await sdk.createMember({ group, key })];
  const issuer = await sdk.createIssuer();
  vi.stubGlobal("crypto", { getRandomValues: (bytes) => bytes.set(bytes.map((_, i) => i)) });
  members[0].presign();
  expect(thrownBy(() => members[1].presign()).reason).toBe("entropy");
  expect(thrownBy(() => issuer.issueKey()).reason).toBe("entropy");

  // Signing mixes the message in, so its nonces differ all the same.
  const [one, other] = ["one", "other"].map((text) => members[0].sign(text).subarray(0, 64));
  expect(one).not.toEqual(other);
});
