// What the SDK's calls leave in a shipped module's memory: none of their keys, nonces or entropy.
// Each search has a control, in what the wipes overwrote.

import { createHash } from "node:crypto";
import { join } from "node:path";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test, vi } from "vitest";
import { shortName, takesSecret } from "../../core/tests/support/secret-functions.ts";
import { CURVES, on } from "../../tests/support/curves.ts";
import { listOf } from "../../tests/support/lists.ts";
import {
  daaIssuerNonces,
  daaNonces,
  ecdsaNonces,
  epidNonces,
  nonceOf,
} from "../../tests/support/nonces.ts";
import {
  asSecrets,
  expectWiped,
  inverseOf,
  scalarsIn,
  secretBytes,
  secretPoint,
  secretScalar,
} from "../../tests/support/secrets.ts";
import { PREBUILT } from "../build.mjs";
import { assemble, disassemble } from "./text.ts";

const PAGE_BYTES = 65536;

/** A copy of a module that leaves each `memory.fill`, and so each wipe, to the import `fill`. */
function copyWithHostFill(name) {
  const redirect = (node) => {
    if (!Array.isArray(node)) return node;
    const [head, ...rest] = node.map(redirect);
    return head === "memory.fill" ? ["call", "$fill", ...rest] : [head, ...rest];
  };
  const text = redirect(disassemble(join(PREBUILT, `${name}.wasm`)));
  const imported = '(import "host" "fill" (func $fill (param i32 i32 i32)))';
  return new WebAssembly.Module(assemble(text.toSpliced(1, 0, imported)));
}

/** Of the calls since `watch` began: what the core's wipes overwrote, and what it left to the SDK's. */
let byCore = [];
let bySdk = [];
let latestMemory: WebAssembly.Memory;

/** The shipped module's exports. Before each call with secrets, a twin runs it on the same memory. */
function withTwin(shipped) {
  const names = Object.keys(shipped).join();
  const scheme = names.includes("_daa_") ? "daa" : "epid";
  const curve = names.includes("_bls12_381_") ? "bls12-381" : "fp256bn";
  const bytesOf = ({ memory }) => Buffer.from(memory.buffer);
  function fill(start, value, size) {
    byCore.push(Buffer.from(bytesOf(twin).subarray(start, start + size)));
    bytesOf(twin).fill(value, start, start + size);
  }
  const copy = copyWithHostFill(`${scheme}-${curve}`);
  const twin = new WebAssembly.Instance(copy, { host: { fill } }).exports;

  function callBoth(name, ...args) {
    twin.memory.grow((bytesOf(shipped).length - bytesOf(twin).length) / PAGE_BYTES);
    bytesOf(twin).set(bytesOf(shipped));
    twin[name](...args);
    const result = shipped[name](...args);
    expect(bytesOf(twin).equals(bytesOf(shipped))).toBe(true);
    bySdk.push(Buffer.from(bytesOf(shipped)));
    latestMemory = shipped.memory;
    return result;
  }
  const hasSecrets = (name) => name.startsWith("anonattest_") && takesSecret(shortName(name));
  const doubled = Object.keys(shipped)
    .filter(hasSecrets)
    .map((name) => [name, (...args) => callBoth(name, ...args)]);
  return { ...shipped, ...Object.fromEntries(doubled) };
}

const { instantiate } = WebAssembly;
vi.spyOn(WebAssembly, "instantiate").mockImplementation(async (bytes) => {
  const { module, instance } = await instantiate(bytes);
  return { module, instance: { exports: withTwin(instance.exports) } };
});

let draws = [];
const getRandomValues = crypto.getRandomValues.bind(crypto);
vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => {
  getRandomValues(bytes);
  if (bytes.buffer.byteLength >= PAGE_BYTES) draws.push(secretBytes(bytes)); // into a module
  return bytes;
});

/** Leaves out the long runs of zeros, which are most of it. */
function withoutZeros(memories) {
  const zeros = Buffer.alloc(1024);
  const blocks = memories.flatMap((memory) =>
    Array.from({ length: Math.ceil(memory.length / zeros.length) }, (_, i) =>
      memory.subarray(i * zeros.length, (i + 1) * zeros.length),
    ),
  );
  return Buffer.concat(blocks.filter((block) => !block.equals(zeros)));
}

/**
 * Runs `action`, whose entropy and `secretsOf(result, { curve, erased })` must then be gone.
 * Returns its result, and the forms in which the control found them.
 */
async function watch(curve, action, secretsOf) {
  [byCore, bySdk, draws] = [[], [], []];
  const result = await action();
  const seen = {
    memory: withoutZeros([Buffer.from(latestMemory.buffer)]),
    erased: withoutZeros([...byCore, ...bySdk]),
  };
  const entropy = Object.fromEntries(draws.map((draw, i) => [`entropy ${i}`, draw]));
  // Nonces are in small objects. The large ones are tables, and would slow the solver.
  const erased = Buffer.concat(byCore.filter(({ length }) => length < 4096 && length % 4 === 0));
  const forms = expectWiped(seen, { ...entropy, ...secretsOf(result, { curve, erased }) });
  return { result, forms };
}

const failureOf = (action) => async () => {
  const error = await (async () => action())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Error);
  return error;
};
const lastScalar = (file) => file.subarray(-32);
const flipped = (file, index) => file.with(index, file.at(index) ^ 1);

async function expectCaWiped(sdk, curve, group) {
  const keyOf = (ca) => ({ d: secretScalar(ca.exportKey(), "p256") });
  const { result: ca } = await watch(curve, () => sdk.createCa({ curve }), keyOf);
  const { forms } = await watch(
    curve,
    () => ca.sign("group", group),
    (file) => {
      const digest = createHash("sha256").update(file.subarray(0, -64)).digest();
      return { ...keyOf(ca), ...ecdsaNonces(digest, file, ca.exportKey()) };
    },
  );
  expect(forms.d).toEqual(expect.arrayContaining(["bytes", "words"]));
  expect(forms["1/k"]).toContain("Montgomery words");
}

describe.each(CURVES)("EPID on %s", async (curve) => {
  const [header, point] = on(curve, [0, 64], [12, 48]);
  const run = async (...args) => (await watch(curve, ...args)).result;
  const issuer = await epid.createIssuer({ curve });
  const { group } = issuer;
  const key = issuer.issueKey();
  const partsOf = (file) => ({
    A: secretPoint(file.subarray(header + 16), curve),
    ...asSecrets({ x: file.subarray(-64, -32), f: lastScalar(file) }, curve),
  });
  const gammaOf = (owner) => asSecrets({ gamma: lastScalar(owner.exportKey()) }, curve);
  const stranger = await epid.createMember({ group, key: issuer.issueKey() });
  const sigRlOf = (...members) =>
    listOf(
      { kind: "sigRl", group },
      members.map((member) => ({ signature: member.sign("") })),
    );

  test("signing, without tables, with them, and from a presignature", async () => {
    const sigRl = await sigRlOf(stranger, stranger);
    const member = await run(
      () => epid.createMember({ group, key, sigRl }),
      () => partsOf(key),
    );
    const secretsOf = (signature, seen) => ({
      ...partsOf(key),
      ...epidNonces(signature, key, seen),
    });
    const { forms } = await watch(curve, () => member.sign("first"), secretsOf);
    expect(forms.A).toContain("limbs");
    expect(forms.rx).toEqual(expect.arrayContaining(["words", "negated words"]));
    await run(() => member.sign("second", { basename: "shop" }), secretsOf);
    await run(() => member.sign("third"), secretsOf);

    let afterPresigning: Buffer;
    function presignAndSign() {
      const presignature = member.presign();
      afterPresigning = Buffer.from(Buffer.from(latestMemory.buffer));
      return member.sign("fourth", { presignature });
    }
    await run(presignAndSign, (signature, seen) => {
      const secrets = secretsOf(signature, seen);
      expectWiped({ memory: afterPresigning, erased: Buffer.concat(bySdk) }, { rf: secrets.rf });
      return secrets;
    });
  });

  test("joining and issuing", async () => {
    await run(() => epid.createIssuer({ curve }), gammaOf);
    await run(
      () => issuer.issueKey(),
      (issued) => {
        const [x] = scalarsIn(issued, issued.length - 64, 1);
        const [gamma] = scalarsIn(lastScalar(issuer.exportKey()), 0, 1);
        const inverse = secretScalar(inverseOf(x + gamma, curve), curve);
        return { ...gammaOf(issuer), ...partsOf(issued), "1/(x + gamma)": inverse };
      },
    );
    const fOf = (device) => asSecrets({ f: lastScalar(device.exportSecret()) }, curve);
    const device = await run(() => epid.createJoin({ group }), fOf);
    const nonce = issuer.createNonce();
    const request = await run(
      () => device.createRequest(nonce),
      (sent) => {
        const r = nonceOf(sent, header + point, lastScalar(device.exportSecret()));
        return { ...fOf(device), r: secretScalar(r, curve) };
      },
    );
    const credential = await run(
      () => issuer.issueCredential(request, nonce),
      (issued) => ({ ...gammaOf(issuer), x: secretScalar(lastScalar(issued), curve) }),
    );
    const { forms } = await watch(curve, () => device.finish(credential), partsOf);
    expect(forms.A).toEqual(expect.arrayContaining(["bytes", "limbs"]));
  });

  test("calls that throw", async () => {
    const wrong = flipped(key, -1);
    await run(
      failureOf(() => epid.createMember({ group, key: wrong })),
      () => partsOf(wrong),
    );
    await run(
      failureOf(() => epid.createIssuer({ group, key: flipped(issuer.exportKey(), -1) })),
      () => gammaOf(issuer),
    );
    await run(
      failureOf(() => issuer.issueCredential(new Uint8Array(128), issuer.createNonce())),
      () => gammaOf(issuer),
    );
    const member = await epid.createMember({ group, key });
    member.update({ sigRl: await sigRlOf(stranger, member) });
    await run(
      failureOf(() => member.sign("")),
      (error, seen) => {
        expect(error.code).toBe("revoked-signature");
        // The core wipes the signature too, and that comes last.
        return { ...partsOf(key), ...epidNonces(byCore.at(-1), key, seen) };
      },
    );
  });

  test("the CA", () => expectCaWiped(epid, curve, group));
});

describe.each(CURVES)("DAA on %s", async (curve) => {
  const [header, head, point] = on(curve, [0, 1, 65], [12, 12, 48]);
  const run = async (...args) => (await watch(curve, ...args)).result;
  let held: { pending: Uint8Array };
  const store = { put: (pending) => (held = pending), take: () => held };
  const issuer = await daa.createIssuer({ curve, admit: () => true, store });
  const { group } = issuer;
  const key = issuer.issueKey();
  const skIn = (file) => file.subarray(44, 76);
  const partsOf = (file) => ({
    sk: secretScalar(skIn(file), curve),
    A: secretPoint(file.subarray(76 + head), curve),
  });
  function keyOf(owner) {
    const file = owner.exportKey();
    return asSecrets({ x: file.subarray(-64, -32), y: lastScalar(file) }, curve);
  }

  test("signing as a whole member", async () => {
    const member = await run(
      () => daa.createMember({ group, key }),
      () => partsOf(key),
    );
    for (const options of [{}, { basename: "shop" }]) {
      const { forms } = await watch(
        curve,
        () => member.sign("message", options),
        (signature, seen) => ({ ...partsOf(key), ...daaNonces(signature, skIn(key), seen) }),
      );
      expect(forms.A).toEqual(expect.arrayContaining(["bytes", "limbs"]));
    }
  });

  test("making a group, and bulk keys", async () => {
    await run(
      () => daa.createIssuer({ curve }),
      (made) => {
        const [c, sx, sy] = scalarsIn(made.group, made.group.length - 96, 3);
        const [x, y] = scalarsIn(made.exportKey(), header, 2);
        return { ...keyOf(made), ...asSecrets({ rx: sx - c * x, ry: sy - c * y }, curve) };
      },
    );
    await run(
      () => issuer.issueKey(),
      (file, seen) => ({
        ...keyOf(issuer),
        ...partsOf(file),
        ...daaIssuerNonces(file, issuer.exportKey(), seen),
      }),
    );
  });

  test("joining with a secure signer, and signing with it", async () => {
    const endorsementOf = (owner) => secretScalar(lastScalar(owner.exportEndorsementKey()), curve);
    const signer = await run(
      () => daa.createSoftwareSigner({ curve, issuerName: "Example Issuer" }),
      (made) => ({ seed: secretBytes(lastScalar(made.exportSeed())), ek: endorsementOf(made) }),
    );
    const host = await daa.createHost({ group, signer });
    const hello = await run(
      () => host.hello(),
      () => ({ ek: endorsementOf(signer) }),
    );
    let macKey: object;
    const challenge = await run(
      () => issuer.challenge(hello),
      () => {
        macKey = secretBytes(held.pending.subarray(head + 32, head + 64));
        return { ...keyOf(issuer), macKey };
      },
    );
    const groupKey = group.subarray(0, -96);
    const response = await run(
      () => signer.respond({ groupKey, challenge }),
      () => ({ macKey, ek: endorsementOf(signer) }),
    );
    const credential = await run(
      () => issuer.issueCredential(response),
      (file, seen) => ({ macKey, ...daaIssuerNonces(file, issuer.exportKey(), seen) }),
    );
    await run(
      () => host.accept(credential),
      () => partsOf(signer.exportKey()),
    );
    const joined = signer.exportKey();
    await run(
      () => host.sign("message", { basename: "shop" }),
      (signature, seen) => ({ ...partsOf(joined), ...daaNonces(signature, skIn(joined), seen) }),
    );
  });

  test("joining by a bare request", async () => {
    const device = await daa.createJoin({ group });
    const sk = lastScalar(device.exportSecret());
    const request = await run(
      () => device.createRequest("text"),
      (sent) => asSecrets({ sk, k: nonceOf(sent, header + point, sk) }, curve),
    );
    const credential = await run(
      () => issuer.issueForRequest(request, "text"),
      (file, seen) => daaIssuerNonces(file, issuer.exportKey(), seen),
    );
    await run(() => device.finish(credential), partsOf);
  });

  test("calls that throw", async () => {
    const wrong = flipped(key, 75);
    await run(
      failureOf(() => daa.createMember({ group, key: wrong })),
      () => partsOf(wrong),
    );
    await run(
      failureOf(() => daa.createIssuer({ group, key: flipped(issuer.exportKey(), -1) })),
      () => keyOf(issuer),
    );
    await run(
      failureOf(() => issuer.issueForRequest(new Uint8Array(161), "text")),
      () => keyOf(issuer),
    );
  });

  test("the CA", () => expectCaWiped(daa, curve, group));
});
