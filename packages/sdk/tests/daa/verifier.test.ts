import { readFileSync } from "node:fs";
import {
  createCa,
  createVerifier,
  createVerifierPool,
  createVerifierSet,
  LIMITS,
} from "@anonattest/sdk/daa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CURVES, on } from "../../../../tests/support/curves.ts";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { fc } from "../../../../tests/support/properties.ts";
import { casesOf, flipBit, toHex } from "../../../../tests/support/vectors.ts";
import { daaOn, newGroup, statuses, vector, vectorPath } from "./support.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { roguesOf, groupKeyBytes, signatureBytes } = daaOn(curve);

  const { group, key, member } = await newGroup({ curve });
  const other = await newGroup({ curve });
  const basename = "shop.example";
  const itemOf = (message, options = {}) => ({
    signature: member.sign(message, options),
    message,
    nonce: options.nonce,
  });

  describe("a verifier", () => {
    test("accepts a signature for its message, nonce, basename and mode, and for no other", async () => {
      const bytes = fc.uint8Array({ maxLength: 80 });
      const longer = (value) => Uint8Array.of(...value, 0);
      const property = fc.asyncProperty(
        bytes,
        bytes,
        bytes,
        fc.boolean(),
        async (message, given, name, raw) => {
          const nonce = raw ? undefined : given;
          const signature = member.sign(message, { basename: name, nonce, raw });
          const isValid = async (options, text = message, asked = nonce) => {
            const verifier = await createVerifier({ group, basename: name, raw, ...options });
            return verifier.verify(signature, text, { nonce: asked }).status === "valid";
          };
          expect(await isValid({})).toBe(true);
          expect(await isValid({}, longer(message))).toBe(false);
          expect(await isValid({ basename: longer(name) })).toBe(false);
          expect(await isValid({ raw: !raw }, message, "")).toBe(false);
          if (!raw) expect(await isValid({}, message, longer(nonce))).toBe(false);
        },
      );
      await fc.assert(property, { numRuns: 10 });
    });

    test("refuses a signature with a bit flipped in any byte", async () => {
      const verifier = await createVerifier({ group, basename });
      const signature = member.sign("hello", { basename });
      const items = Array.from(signature, (_, at) => ({
        signature: flipBit(signature, 8 * at + (at % 8)),
        message: "hello",
      }));
      const verdicts = verifier.verifyBatch(items);
      expect(new Set(statuses(verdicts))).toEqual(new Set(["invalid", "malformed"]));
      expect(verdicts.filter(({ pseudonym }) => pseudonym)).toEqual([]);
    });

    test("calls any other bytes malformed", async () => {
      const verifier = await createVerifier({ group });
      const junk = fc.oneof(
        fc.uint8Array({ maxLength: 500, size: "max" }),
        fc.uint8Array({ minLength: signatureBytes, maxLength: signatureBytes }),
      );
      fc.assert(
        fc.property(junk, (signature) => verifier.verify(signature, "").status === "malformed"),
      );
    });

    test("gives no pseudonym of a signature that does not hold", async () => {
      const named = await createVerifier({ group, basename });
      const verdict = named.verify(member.sign("hello", { basename }), "another");
      expect([verdict.status, verdict.pseudonym]).toEqual(["invalid", undefined]);
    });

    test("reports the pseudonym, and takes an empty basename for none", async () => {
      const signature = member.sign("hello", { basename });
      expect((await createVerifier({ group, basename })).verify(signature, "hello")).toEqual({
        status: "valid",
        reason: "ok",
        explanation: expect.any(String),
        authenticated: false,
        checkedLists: {},
        pseudonym: toHex(signature.subarray(signatureBytes)),
      });
      const anonymous = await createVerifier({ group, basename: "" });
      const verdict = anonymous.verify(member.sign("hello", { basename: "" }), "hello");
      expect([verdict.status, verdict.pseudonym]).toEqual(["valid", undefined]);
      expect(anonymous.verify(signature, "hello").explanation).toMatch(/made under a basename/);
    });

    test("keeps the order in a batch too long for one call, with oversized items in it", async () => {
      const verifier = await createVerifier({ group });
      const items = Array(1100).fill({
        signature: member.sign("").fill(0, on(curve, 0, 12)),
        message: "",
      });
      const expected = Array(1100).fill("signature-field");
      for (const at of [0, 511, 513, 1099]) [items[at], expected[at]] = [itemOf(`at ${at}`), "ok"];
      items[7] = { signature: new Uint8Array(LIMITS.signature + 1), message: "" };
      expected[7] = "too-large";
      expect(verifier.verifyBatch(items).map(({ reason }) => reason)).toEqual(expected);
      expect(verifier.verifyBatch([])).toEqual([]);
    });

    test("never ignores a nonce or an option", async () => {
      const [verifier, raw] = await Promise.all([
        createVerifier({ group }),
        createVerifier({ group, raw: true }),
      ]);
      const { signature } = itemOf("", { nonce: new Uint8Array(65535) });
      expect(verifier.verify(signature, "", { nonce: new Uint8Array(65535) }).status).toBe("valid");
      for (const misuse of [
        () => verifier.verify(signature, "", { nonce: new Uint8Array(65536) }),
        () => raw.verify(signature, "", { nonce: "n" }),
        () => member.sign("", { nonce: "n", raw: true }),
      ]) {
        expect(thrownBy(misuse)).toMatchObject({ reason: "message-nonce", input: "nonce" });
      }
      expect(() => verifier.verify(signature, "", { basename })).toThrow(TypeError);
      expect(() => verifier.verify(signature, "", { nonce: null })).toThrow(TypeError);
      expect(() => verifier.verifyBatch([{ signature, message: "", raw: true }])).toThrow(
        /its own raw/,
      );
      await expect(createVerifier({ group, privRL: new Uint8Array() })).rejects.toThrow(TypeError);
    });

    test.each(["sigRl", "groupRl"])("says that there is no %s", async (input) => {
      const refusal = {
        reason: "list-unsupported",
        input,
        explanation: expect.stringContaining("ECC-DAA"),
      };
      const lists = { [input]: new Uint8Array(24) };
      await expect(createVerifier({ group, ...lists })).rejects.toMatchObject(refusal);
      await expect(createVerifierPool({ group, ...lists })).rejects.toMatchObject(refusal);
      const verifier = await createVerifier({ group, [input]: undefined });
      expect(thrownBy(() => verifier.update(lists))).toMatchObject(refusal);
    });
  });

  test("a set with a CA takes only the groups that it signed", async () => {
    const set = await createVerifierSet({ curve, ca: (await createCa({ curve })).certificate });
    expect(thrownBy(() => set.add({ group })).reason).toBe("file-unsigned");
  });

  test("a set finds each group's verifier by its id", async () => {
    const set = await createVerifierSet({ curve });
    set.add({ group });
    set.add({ group: other.group });
    const { signature } = itemOf("hello", { nonce: "n" });
    const ids = [member.groupId, other.member.groupId, "00".repeat(32)];
    const verdicts = ids.map((id) => set.verify(id, signature, "hello", { nonce: "n" }));
    expect(statuses(verdicts)).toEqual(["valid", "invalid", "untrusted"]);
    expect(thrownBy(() => set.add({ group: group.subarray(0, groupKeyBytes) })).reason).toBe(
      "group-exists",
    );
    expect([set.delete(ids[0]), set.groupIds()]).toEqual([true, [ids[1]]]);
  });

  describe("a pool", () => {
    const good = itemOf("hello", { nonce: "fresh" });
    const items = Array.from({ length: 150 }, (_, i) =>
      i % 7 ? good : { ...good, nonce: "stale" },
    );
    const expected = items.map((item) => (item === good ? "valid" : "invalid"));

    async function startPool(workers) {
      const pool = await createVerifierPool({ group, workers });
      onTestFinished(() => pool.close());
      expect(pool.workers).toBe(workers);
      return pool;
    }

    test.each([0, 1])(
      "with %i workers checks nonces, keeps the order and takes updates",
      async (workers) => {
        const pool = await startPool(workers);
        expect(statuses(await pool.verifyMany(items))).toEqual(expected);
        const verify = (nonce) => pool.verify(good.signature, good.message, { nonce });
        await expect(verify(new Uint8Array(65536))).rejects.toMatchObject({
          reason: "message-nonce",
        });
        await pool.update({ privRl: roguesOf(key) });
        expect((await verify("fresh")).status).toBe("revoked-key");
      },
    );

    test("verifies what waits as one batch", async () => {
      const batches = vi.spyOn(
        Object.getPrototypeOf(await createVerifier({ group })),
        "verifyBatch",
      );
      const pool = await startPool(0);
      await Promise.all(
        items
          .slice(0, 40)
          .map(({ signature, message, nonce }) => pool.verify(signature, message, { nonce })),
      );
      expect(batches.mock.calls.map(([batch]) => batch.length)).toEqual([32, 8]);
    });
  });
});

describe("the vectors of Xaptum's tool and swtpm", () => {
  const cases = casesOf(vectorPath("manifest.json")).map(({ name, status, paths }) => {
    const { sig, msg, ...files } = paths;
    const options = Object.entries(files).map(([option, path]) => [option, readFileSync(path)]);
    const item = { signature: readFileSync(sig), message: readFileSync(msg) };
    return { name, status, item, files, options: { ...Object.fromEntries(options), raw: true } };
  });
  const message = vector("plain.msg");
  const rawVerifier = (options) =>
    createVerifier({ group: vector("group.bin"), raw: true, ...options });
  const named = (...names) => names.map((name) => cases.find((one) => one.name === name).item);

  test.each(cases)("$name is $status", async ({ options, item, status }) => {
    const verify = (verifier) => verifier.verify(item.signature, item.message).status;
    expect(await createVerifier(options).then(verify, (error) => error.code)).toBe(status);
  });

  test("get the same verdicts in batches", async () => {
    const setUps = new Map(cases.map((one) => [JSON.stringify(one.files), one]));
    const items = cases.map(({ item }) => item);
    for (const { options, status } of setUps.values()) {
      const verifier = await createVerifier(options).catch((error) => error);
      if (verifier instanceof Error) expect(status).toBe("malformed");
      else {
        const singly = items.map((item) => verifier.verify(item.signature, item.message));
        expect(verifier.verifyBatch(items)).toEqual(singly);
      }
    }
  });

  test("two forgeries whose errors cancel both fail in one batch", async () => {
    const verifier = await rawVerifier({ basename: vector("basename.bsn") });
    const pair = named("batch-cancel-1", "batch-cancel-2");
    const [good] = named("basename");
    expect(verifier.verifyBatch(pair).map(({ reason }) => reason)).toEqual(
      Array(2).fill("credential-mismatch"),
    );
    expect(statuses(verifier.verifyBatch([good, ...pair, good]))).toEqual([
      "valid",
      "invalid",
      "invalid",
      "valid",
    ]);
  });

  test("a batch names each bad signature, wherever it is", async () => {
    const verifier = await rawVerifier({ basename: vector("basename.bsn") });
    const kinds = named("basename", "batch-cancel-1", "batch-cancel-2", "tampered-s", "plain");
    const expected = ["valid", "invalid", "invalid", "invalid", "malformed"];
    const picks = fc.array(fc.constantFrom(0, 0, 0, 0, 1, 2, 3, 4), { maxLength: 20, size: "max" });
    const property = fc.property(picks, (indexes) => {
      expect(statuses(verifier.verifyBatch(indexes.map((i) => kinds[i])))).toEqual(
        indexes.map((i) => expected[i]),
      );
    });
    fc.assert(property, { numRuns: 10 });
  });

  test("link by member, and only once verified", async () => {
    const verifier = await rawVerifier({ basename: vector("basename.bsn") });
    const [first, same, other] = named("basename", "basename-same-member", "basename-other-member");
    const copied = { signature: first.signature, message: "another" };
    expect([same, other, copied].map((second) => verifier.link(first, second).linked)).toEqual([
      true,
      false,
      false,
    ]);
    const [plain] = named("plain");
    expect((await rawVerifier()).link(plain, plain).linked).toBe(false);
  });

  test("are not valid unless raw is asked for", async () => {
    const verifier = await createVerifier({ group: vector("group.bin") });
    expect(verifier.verify(vector("plain.sig"), message)).toMatchObject({
      status: "invalid",
      hint: expect.stringContaining("raw"),
    });
  });
});
