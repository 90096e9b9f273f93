import { createIssuer, createMember, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn, on } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { fillers, listOf, pseudonymFillers } from "../../../tests/support/lists.ts";
import { flipBit, fromHex } from "../../../tests/support/vectors.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { read, group, header } = epidOn(curve);

  const issuer = await createIssuer({ group, key: read("issuer-key") });
  const [key, otherKey] = [issuer.issueKey(), issuer.issueKey()];
  const member = await createMember({ group, key });
  const other = await createMember({ group, key: otherKey });
  const P = on(
    curve,
    0xfffffffffffcf0cd46e5f25eee71a49e0cdc65fb1299921af62d536cd10b500dn,
    0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n,
  );
  const scalar = (value) => ({ entry: fromHex(value.toString(16).padStart(64, "0")) });
  const insert = (items, at, item) => items.toSpliced(at, 0, item);

  describe.each([undefined, "shop"])("a PrivRL, with the basename %s,", (basename) => {
    const [signature, innocent] = [member, other].map((signer) => signer.sign("m", { basename }));
    async function expectFound(items, at) {
      const privRl = await listOf({ kind: "privRl", group }, insert(items, at, { key }));
      const verifier = await createVerifier({ group, basename, privRl });
      expect(verifier.verify(signature, "m")).toMatchObject({ status: "revoked-key", entry: at });
      expect(verifier.verify(innocent, "m").status).toBe("valid");
    }

    // Around the switch to the batched scan, the ends of its batches, and each width of its windows.
    test.each(
      on(
        curve,
        [1, 4, 11, 12, 13, 30, 70, 150, 255, 256, 257, 400, 513, 2000],
        [1, 12, 13, 70, 257],
      ),
    )("of %i keys finds one wherever it is", async (count) => {
      const places = new Set([0, 1, 2, 3, count >> 1, 255, 256, count - 1]);
      for (const at of places) if (at < count) await expectFound(fillers(count - 1, 32, curve), at);
    });

    test("is not upset by scalars at the edges", async () => {
      const edges = [
        0n,
        1n,
        2n,
        P - 1n,
        P - 2n,
        P / 2n,
        2n ** 128n,
        2n ** on(curve, 255n, 254n),
      ].map(scalar);
      for (const edge of edges) await expectFound([edge, ...fillers(20, 32, curve)], 7);
    });

    test("does not mistake -f for f", async () => {
      const f = BigInt(`0x${Buffer.from(key.subarray(-32)).toString("hex")}`);
      const privRl = await listOf({ kind: "privRl", group }, [
        ...fillers(20, 32, curve),
        scalar(P - f),
      ]);
      const verifier = await createVerifier({ group, basename, privRl });
      expect(verifier.verify(signature, "m").status).toBe("valid");
    });

    test("reports the first of repeated entries", async () => {
      const privRl = await listOf(
        { kind: "privRl", group },
        insert(fillers(40, 32, curve), 30, { key }),
      );
      privRl.set(key.subarray(-32), header + 24 + 32 * 9);
      const verifier = await createVerifier({ group, basename, privRl });
      expect(verifier.verify(signature, "m").entry).toBe(9);
    });

    test("follows additions, removals and reordering", async () => {
      const rest = fillers(300, 32, curve);
      const verifier = await createVerifier({ group, basename });
      const versions = [
        [rest, undefined],
        [[...rest, { key }], 300],
        [[...rest, { key }, scalar(5n)], 300],
        [[...rest.slice(0, 100), { key }], 100],
        [rest.slice(0, 100), undefined],
        [[{ key }, ...rest], 0],
        [[], undefined],
      ];
      for (const [index, [items, entry]] of versions.entries()) {
        verifier.update({ privRl: await listOf({ kind: "privRl", group }, items, index + 1) });
        if (index === 2) continue; // a version that is never used
        const verdict = verifier.verify(signature, "m");
        expect([verdict.status, verdict.entry]).toEqual([
          entry >= 0 ? "revoked-key" : "valid",
          entry,
        ]);
      }
    });
  });

  test.each([0, 1, 2, on(curve, 5000, 9)])(
    "a GroupRL and a VerifierRL of %i other entries",
    async (count) => {
      const basename = "shop";
      const signature = member.sign("m", { basename });
      const cases = [
        [
          "groupRl",
          { kind: "groupRl", curve },
          fillers(count, 16),
          { groupId: issuer.groupId },
          "revoked-group",
        ],
        [
          "verifierRl",
          { kind: "verifierRl", group, basename },
          await pseudonymFillers(count, curve),
          { signature },
          "revoked-pseudonym",
        ],
      ];
      for (const [kind, options, others, item, status] of cases) {
        const verifier = await createVerifier({
          group,
          basename,
          [kind]: await listOf(options, others),
        });
        expect(verifier.verify(signature, "m").status).toBe("valid");
        verifier.update({ [kind]: await listOf(options, insert(others, count >> 1, item), 2) });
        expect(verifier.verify(signature, "m")).toMatchObject({ status, entry: count >> 1 });
      }
    },
  );

  // Four proofs go together, and long lists use tables of the signature's own points, in batches.
  describe.each(on(curve, [3, 5, 11, 12, 31, 32, 38, 258], [3, 12, 38]))(
    "a SigRL of %i entries",
    (count) => {
      const entries = Array.from({ length: count }, () => ({ signature: other.sign("") }));

      test.each(on(curve, [false, true], [false]))(
        "names the proof that fails, with split %s",
        async (split) => {
          const sigRl = await listOf({ kind: "sigRl", group }, entries);
          const signer = await createMember({ group, key: issuer.issueKey({ split }), sigRl });
          const verifier = await createVerifier({ group, sigRl });
          const signature = signer.sign("m");
          expect(verifier.verify(signature, "m").status).toBe("valid");

          const [head, proof] = split ? [392, 192] : on(curve, [360, 160], [324, 144]);
          for (const entry of [0, 1, count - 3, count - 2, count - 1]) {
            // A bit of T, which then does not decode, and one of the last response.
            for (const byte of [40, on(curve, 159, 143)]) {
              const damaged = flipBit(signature, 8 * (head + entry * proof + byte));
              expect(verifier.verify(damaged, "m")).toMatchObject({
                reason: "proof-failed",
                entry,
              });
            }
          }
        },
      );

      test("stops a member in any lane", async () => {
        for (const at of [0, 1, 2, count]) {
          const own = insert(entries, at, { signature: member.sign("") });
          const sigRl = await listOf({ kind: "sigRl", group }, own);
          const listed = await createMember({ group, key, sigRl });
          expect(thrownBy(() => listed.sign("m")).code).toBe("revoked-signature");
        }
      });
    },
  );
});
