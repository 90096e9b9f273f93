import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { flipBit } from "../../../tests/support/vectors.ts";

describe.each(Object.entries({ epid, daa }))("isPseudonym of %s", (_, sdk) => {
  test.each(sdk.CURVES)("knows a member's on %s, and nothing that is close", async (curve) => {
    const issuer = await sdk.createIssuer({ curve });
    const { group } = issuer;
    const member = await sdk.createMember({ group, key: issuer.issueKey() });
    const verifier = await sdk.createVerifier({ group, basename: "shop" });
    const { pseudonym } = verifier.verify(member.sign("", { basename: "shop" }), "");
    const bytes = Buffer.from(pseudonym, "hex");
    for (const given of [pseudonym, pseudonym.toUpperCase(), bytes]) {
      expect(await sdk.isPseudonym(given)).toBe(true);
    }

    // On BLS12-381 about half of these are on the curve, but outside G1.
    const mistyped = Array.from({ length: 16 }, (_, bit) => flipBit(bytes, 200 + bit));
    const filled = [0, 0xff].map((byte) => Buffer.alloc(bytes.length, byte));
    const misspelt = ["", pseudonym.slice(1), `${pseudonym}00`, `${pseudonym.slice(1)}g`];
    for (const given of [...mistyped, ...filled, ...misspelt]) {
      expect(await sdk.isPseudonym(given)).toBe(false);
    }
  });

  test("takes only hex or bytes", async () => {
    await expect(sdk.isPseudonym(7)).rejects.toThrow(TypeError);
  });
});
