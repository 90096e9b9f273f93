import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { sortFiles } from "../src/files/sorting.ts";
import { readBasename, writeBasename } from "../src/lib/basename.ts";
import { mayBeSecretKey } from "../src/lib/group-files.ts";
import { countOf } from "../src/lib/typed.ts";
import { suggestSuccessor } from "../src/pages/groups/names.ts";
import { Batch } from "../src/pages/groups/secrets/batch.ts";

test.each([
  ["shop é", "text"],
  ["\uFEFFshop", "hex"],
  ["shop ", "hex"],
  ["a\u00A0b", "hex"],
  ["a\u202Eb", "hex"],
])("the basename %j is shown as %s, and can be typed back", (text, form) => {
  const bytes = new TextEncoder().encode(text);
  expect(writeBasename(bytes).form).toBe(form);
  expect(readBasename(writeBasename(bytes))).toEqual({ bytes });
});

test("a count is whole, and a decimal comma is not taken for a separator", () => {
  expect([" 12 ", "10,000", "1,5", "1.000", "1e3", "-1", ""].map(countOf)).toEqual([
    12,
    10_000,
    ...Array(5).fill(Number.NaN),
  ]);
});

test("a successor gets the next free number, if that fits", () => {
  expect(suggestSuccessor("a-9", [{ name: "A-10" }])).toBe("a-11");
  expect(suggestSuccessor("a".repeat(63), [])).toBe("");
});

const fileOf = (name, contents = "x") => new File([contents], name);
const zipOf = (names) =>
  fileOf("all.zip", zipSync(Object.fromEntries(names.map((name) => [name, Uint8Array.of(1)]))));

test("files are sorted by their names, as browsers and archivers change them", async () => {
  const archive = zipOf(["a/cacert.bin", "__MACOSX/a/._cacert.bin", "a/README"]);
  const given = [archive, fileOf("PubKey (1).bin"), fileOf("lamps-privrl.bin.hex")];
  expect(await sortFiles(given)).toMatchObject({
    files: { ca: { name: "cacert.bin" }, publicKey: given[1], privRl: given[2] },
    skipped: ["README"],
  });
});

test("a file whose size alone suggests a PrivRL is left out, unless its name says so", async () => {
  const bytes = new Uint8Array(96).fill(1);
  const [photo, list] = [fileOf("photo.jpg", bytes), fileOf("privrl.bin", bytes)];
  expect(await sortFiles([photo])).toEqual({ files: {}, skipped: [], doubted: ["photo.jpg"] });
  expect((await sortFiles([photo, list])).files.privRl).toBe(list);
});

/** Each of its 60 entries claims to be empty, and is the same 2 MiB. */
function overlappingZip() {
  const contents = (at) => new Uint8Array(at === 0 ? 2 ** 21 : 0);
  const entries = Array.from({ length: 60 }, (_, at) => [`${at}.key`, contents(at)]);
  const archive = Buffer.from(zipSync(Object.fromEntries(entries), { level: 0 }));
  const [packedSize, unpackedSize, offset] = [20, 24, 42];
  for (const { index } of archive.toString("latin1").matchAll("PK\x01\x02")) {
    archive.writeUInt32LE(2 ** 21, index + packedSize);
    for (const field of [unpackedSize, offset]) archive.writeUInt32LE(0, index + field);
  }
  return fileOf("all.zip", archive);
}

test.each([
  ["more than 96 MiB", overlappingZip()],
  ["are each a Group key", zipOf(["a/pubkey.bin", "b/pubkey.bin"])],
  ["more than 64 files", zipOf(Array.from({ length: 99 }, (_, at) => `${at}.key`))],
  ["damaged zip", fileOf("cut.zip", zipOf(["pubkey.bin"]).slice(0, 50))],
  ["none of this", fileOf("notes.txt")],
])("sorting refuses with “%s”", async (cause, file) => {
  await expect(sortFiles([file])).rejects.toThrow(cause);
});

test("a batch that a lapsed session stopped is finished by the next one", async () => {
  const batch = new Batch({ wanted: 3, perRequest: 2, make: (client, count) => client(count) });
  await batch.run(async (count) => {
    if (count < 2) throw new Error("signed out");
    return ["first", "first"];
  });
  expect(batch.state.error).toBeDefined();
  await batch.run(async () => ["second"]);
  expect([batch.items, batch.state]).toEqual([["first", "first", "second"], { phase: "ended" }]);
});

test("a bare DAA PrivRL may be a member's or an issuer's key", () => {
  const lists = [new Uint8Array(64), new Uint8Array(32), new Uint8Array(96), undefined];
  expect(lists.map((list) => mayBeSecretKey("daa", list))).toEqual([true, true, false, false]);
});
