import { readFileSync } from "node:fs";
import { FIRMWARE_SIG_RL_LIMIT, LONG_SIG_RL, SIGNING } from "@anonattest/api";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { costsOf, TIMED_ON, VERIFYING } from "../src/pages/revocation/costs.ts";
import { groupListedAs } from "../src/pages/revocation/obstacles.ts";
import {
  entrySearchOf,
  logSearchOf,
  mayBeKeyFile,
  withoutToken,
} from "../src/pages/revocation/searching.ts";

const doc = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

/** The numbers in each row of a table that begins with this text. */
const rowsOf = (name, start) =>
  doc(name)
    .split("\n")
    .filter((line) => line.startsWith(`| ${start}`))
    .map((line) => line.split("|").slice(2).map(Number.parseFloat));

describe("the costs of a list", () => {
  test("are the figures in the docs", () => {
    const page = "firmware-curves";
    for (const [curve, table, signing] of [
      ["fp256bn", 0, "Sign, instructions"],
      ["bls12-381", 1, "EPID sign"],
    ]) {
      const [base] = rowsOf(page, signing);
      const perEntry = rowsOf(page, "Sign, for each SigRL")[table];
      expect(doc(page)).toMatch(/\| Instructions.* \| Cortex-M4 \| Cortex-M0\+ /);
      expect(SIGNING[curve]).toEqual({
        "Cortex-M4": { base: base[0], perEntry: perEntry[0] },
        "Cortex-M0+": { base: base[1], perEntry: perEntry[1] },
      });
    }
    const time = (start, row = 0) => rowsOf("performance", start)[row][0];
    expect(VERIFYING.fp256bn).toEqual({
      epid: {
        base: time("Verify |"),
        perKey: time("Each of 1,000 PrivRL"),
        perSignature: time("Each of 100 SigRL"),
      },
      daa: {
        base: time("Verify |", 1),
        underBasename: time("Verify, under a basename"),
        perKey: time("Each of 1,000 rogue-list"),
      },
    });
    expect(VERIFYING["bls12-381"]).toEqual({
      epid: {
        base: time("EPID: verify"),
        perKey: time("EPID: each of 1,000"),
        perSignature: time("EPID: each of 100 "),
      },
      daa: {
        base: time("DAA: verify |"),
        underBasename: time("DAA: verify, under"),
        perKey: time("DAA: each of 1,000"),
      },
    });
    expect(doc("performance")).toContain(TIMED_ON);
    expect(rowsOf("device-protocol", "A stored SigRL")[0][0]).toBe(FIRMWARE_SIG_RL_LIMIT);
    expect(doc("authority")).toContain(`From ${LONG_SIG_RL} on, the authority warns`);
  });

  test("follow the scheme, the curve, the basename and the other lists", () => {
    const lists = { privRl: { count: 1000 }, sigRl: { count: 10 } };
    const [basename, curve] = [Uint8Array.of(1), "fp256bn"];
    const figures = (...terms) => costsOf(...terms).map(({ before, after }) => [before, after]);
    expect(figures({ scheme: "epid", curve, lists }, "sigRl", 2)).toEqual([
      ["47.78M", "54.62M"],
      ["328M", "377.4M"],
      ["12.27 ms", "12.62 ms"],
    ]);
    expect(figures({ scheme: "epid", curve, basename, lists }, "sigRl", 2)[2]).toEqual([
      "2.75 ms",
      "3.098 ms",
    ]);
    expect(costsOf({ scheme: "daa", curve, basename, lists }, "privRl", 100)).toEqual([
      {
        work: "The first verification, time",
        before: "11.06 ms",
        after: "12.02 ms",
        change: "+8.7%",
      },
    ]);
    expect(costsOf({ scheme: "epid", curve, basename, lists }, "verifierRl", 1)).toEqual([]);
    expect(figures({ scheme: "epid", curve: "bls12-381", lists }, "privRl", 100)).toEqual([
      ["28.51 ms", "30.4 ms"],
    ]);
  });
});

describe("searching", () => {
  test("finds long hex however it is spelt, and leaves words alone", () => {
    expect(entrySearchOf("0x01, 0xAB, 0x02, 0x03,\r\n04:05:06:07")).toBe("01ab020304050607");
    expect(entrySearchOf(" a bad\tcafe ")).toBe("a bad cafe");
    expect(entrySearchOf("x".repeat(300))).toHaveLength(256);
    expect(entrySearchOf(" ")).toBeUndefined();
  });

  test("tells a key file from an entry or a reason", () => {
    const texts = [
      "0a ".repeat(144),
      "Cg0K".repeat(48),
      "0x0a, ".repeat(32),
      "found online ".repeat(20),
    ];
    for (const list of ["privRl", "sigRl", "verifierRl", "groupRl"]) {
      expect(texts.map((text) => mayBeKeyFile(text, list))).toEqual([true, true, false, false]);
    }
    const [pseudonym, entry, signature, compressedKey, daaKey] = [64, 128, 360, 80, 336];
    const refused = [pseudonym, entry, signature, compressedKey, daaKey].filter((size) =>
      mayBeKeyFile("0a".repeat(size), "sigRl"),
    );
    expect(refused).toEqual([compressedKey, daaKey]);
  });

  test.each([
    ["EPID", epid],
    ["DAA", daa],
  ])("takes a key of %s on BLS12-381 for one", async (_, sdk) => {
    const key = Buffer.from((await sdk.createIssuer({ curve: "bls12-381" })).issueKey());
    const texts = [key, key.subarray(0, 44)].flatMap((bytes) =>
      ["hex", "base64"].map((form) => bytes.toString(form)),
    );
    for (const list of ["privRl", "sigRl", "verifierRl", "groupRl"]) {
      expect(texts.filter((text) => !mayBeKeyFile(text, list))).toEqual([]);
    }
  });

  test("tells an id from a subject, and keeps only the id of a token", () => {
    const [id, subject] = ["a1".repeat(22), "b2".repeat(32)];
    expect([` "${id.toUpperCase()}",`, subject, "", id.slice(1)].map(logSearchOf)).toEqual([
      { id },
      { subject },
      {},
      undefined,
    ]);
    const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
    const token = `${part({ alg: "ES256" })}.${part({ aud: "é???>>>", jti: id })}.c2ln`;
    expect([`Bearer ${token}`, token.slice(0, 40), id].map(withoutToken)).toEqual([id, "", id]);
  });
});

test("an entry of another CA's GroupRL is not taken for our group of that id", () => {
  const [ours, sibling, theirs] = [
    ["01", "aa"],
    ["02", "aa"],
    ["03", "bb"],
  ].map(([id, caFingerprint]) => ({ id, caFingerprint }));
  const groups = [ours, sibling, theirs];
  expect(groupListedAs("01", sibling, groups)).toBe(ours);
  expect(groupListedAs("01", theirs, groups)).toBeUndefined();
});
