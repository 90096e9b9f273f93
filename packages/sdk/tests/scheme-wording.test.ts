import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { ca, flipBit, group, key } from "../../../tests/support/vectors.ts";

const junk = new Uint8Array(7);
const failureOf = (call) =>
  Promise.resolve()
    .then(call)
    .catch((error) => error);

async function misfitsOf(sdk, ownGroup) {
  const issuer = await sdk.createIssuer();
  const issue = sdk === daa ? "issueForRequest" : "issueCredential";
  return {
    signature: (await sdk.createVerifier({ group: ownGroup })).verify(junk, "").explanation,
    key: (await failureOf(() => sdk.createMember({ group: ownGroup, key: junk }))).hint,
    request: (await failureOf(() => issuer[issue](junk, new Uint8Array(32)))).hint,
    caKey: (await failureOf(() => sdk.createCa({ key: junk }))).hint,
  };
}

test("an input of the wrong size is explained by the sizes of its own scheme", async () => {
  const caKey = "give the CA's secret key, as exportKey returned it";
  expect(await misfitsOf(epid, group)).toEqual({
    signature: "no EPID 2.0 signature has this size and proof count",
    key: "a member key has 144 bytes (80 compressed), a credential 112, an issuer key 48",
    request: "a request has 128 bytes (196 for a split key)",
    caKey,
  });
  expect(await misfitsOf(daa, (await daa.createIssuer()).group)).toEqual({
    signature: "an ECC-DAA signature has 356 bytes, or 421 with a basename",
    key: expect.stringMatching(/^a member key has 400 bytes/),
    request: expect.stringMatching(/^a request has 161 bytes/),
    caKey,
  });
});

test.each([
  [{ ca: junk }, "the file is not an EPID 2.0 CA certificate"],
  [
    { ca, group: flipBit(group, 0) },
    "the header is not that of an EPID 2.0 file of the expected type",
  ],
  [{ key: flipBit(key, 8 * (key.length - 1)) }, "the key or credential does not fit the group key"],
])("EPID explains a damaged file in its own words (%#)", async (files, explanation) => {
  await expect(epid.createMember({ group, key, ...files })).rejects.toMatchObject({ explanation });
});
