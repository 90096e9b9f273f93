import { readdirSync } from "node:fs";
import { createVerifier, decodeFile, decodeText, LIMITS, maxFileSize } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import {
  ENCODINGS,
  joined,
  repeatedList,
  TEXT_FORMS,
  throughPowerShell,
  word,
} from "../../../tests/support/forms.ts";
import { fc } from "../../../tests/support/properties.ts";
import { ca, group, key, toHex, vector, vectorPath } from "../../../tests/support/vectors.ts";

const signature = vector("sigs/sha256-plain-random-base.bin");
const groupId = key.slice(0, 16);
const inFolder = (folder) =>
  readdirSync(vectorPath(folder)).map((name) => vector(`${folder}/${name}`));
const SOUND_FILES = [...inFolder("sha256"), ca, vector("ca-secret.bin"), signature];
const decodedHex = (file, options) => toHex(decodeFile(file, options));
const explanationOf = (file, options) => thrownBy(() => decodeFile(file, options)).explanation;
const bytesOf = (length) => fc.uint8Array({ minLength: length, maxLength: length });

describe("text", () => {
  test.each(Object.entries(TEXT_FORMS))("%s gives every kind of file back", (_, write) => {
    for (const file of SOUND_FILES) {
      const text = write(file);
      for (const held of [text, ...Object.values(ENCODINGS).map((encode) => encode(text))]) {
        expect(decodedHex(held)).toBe(toHex(file));
      }
    }
  });

  test("a signature's first bytes do not change how its text is read", () => {
    const starts = ["0x", "0X", "//", "--", "ab", "__"].map((text) =>
      Buffer.from(`${text}AA`, "base64"),
    );
    const forms = fc.constantFrom(...Object.values(TEXT_FORMS));
    fc.assert(
      fc.property(fc.constantFrom(...starts), bytesOf(349), forms, (start, rest, write) => {
        const file = joined(start, rest, word(0), word(0));
        expect(decodedHex(write(file), { kind: "signature" })).toBe(toHex(file));
      }),
      { numRuns: 500 },
    );
  });

  test("base64 that holds only hex digits is told by its count", () => {
    for (const file of [repeatedList(groupId, [], 0), new Uint8Array(8), new Uint8Array(360)]) {
      const text = TEXT_FORMS["unpadded base64url"](file);
      expect(text).toMatch(/^[A-F]+$/);
      expect(decodedHex(text)).toBe(toHex(file));
    }
  });

  test("damaged hex is never read as base64", () => {
    // As base64, these would have the sizes of a key and of a secret.
    const hex = `A${toHex(key).slice(-191)}`;
    expect(decodeFile(hex)).toHaveLength(96);
    expect(explanationOf(hex.slice(0, 43))).toMatch(/like hex, but an odd number/);
    expect(explanationOf(`${hex.slice(0, -1)}O`)).toMatch(/like hex, .* line 1, column 192$/);
  });

  test("blanks from a web page, single digits and a terminator are taken", () => {
    const pasted = `${toHex(key).replace(/../g, "$&\u00a0")}\u200b`;
    const unpadded = [...key].map((byte) => `0x${byte.toString(16)}`).join("\n");
    for (const held of [pasted, ENCODINGS["UTF-16"](pasted), unpadded, `${toHex(key)}\0`]) {
      expect(decodedHex(held)).toBe(toHex(key));
    }
  });

  const values = [...key].join(", ");
  const prefixed = toHex(key).replace(/../g, "0x$&, ");
  const escapes = toHex(key).replace(/../g, "\\x$&");
  const fold = (text, width, end) => text.match(new RegExp(`.{1,${width}}`, "g")).join(end);

  test.each([
    ...["0x90", "144U", "144ul", "0220", "2*72", "16 + 4 * 32", "(144)", "2 * HALF", "9 << 4"].map(
      (size) => `uint8_t k[${size}] = {${prefixed}};`,
    ),
    `extern uint8_t k[144];\nuint8_t k[144] = {${values}};`,
    `#define SIZE 144 // {1, 2}\n#define NONE {0}\n#define MAX(a, b) \\\n 1\nk[SIZE] = {${values}};`,
    `#define KEY { ${prefixed} }\n`,
    `# defines 1 key, for fleet a\n${prefixed}`,
    `# define KEY \\\n { /* id */ \\\n${fold(prefixed, 48, "\\\n")} \\\n}\n`,
    `#define KEY ${fold(prefixed, 48, "\\\n")}\n`,
    `#define KEY "${escapes}"\n`,
    ...["", "144", "145"].map((size) => `const char k[${size}] = "${escapes}";`),
    `const char *k =\n  "${fold(escapes, 64, '" // part\n  "')}";`,
    `char k[] = "${fold(escapes, 64, "\\\n")}";`,
    `char k[] = "${[...key].map((byte) => `\\${byte.toString(8)}`).join("")}";`,
  ])("an ordinary C declaration is read (%#)", (text) => {
    for (const encode of Object.values(ENCODINGS))
      expect(decodedHex(encode(text))).toBe(toHex(key));
  });

  test("prefixed hex may be wrapped at any width", () => {
    const unpadded = [...key].map((byte) => `0x${byte.toString(16)}`).join(" ");
    for (const text of [
      prefixed,
      prefixed.replaceAll(",", ""),
      unpadded,
      escapes,
      `0x${toHex(key)}`,
    ]) {
      for (let width = 1; width <= 80; width++) {
        for (const end of ["\n", "\r\n"]) {
          expect(decodedHex(fold(text, width, end)), `width ${width}`).toBe(toHex(key));
        }
      }
    }
  });

  test.each([
    [`${toHex(key)}\n0 1`, /odd number of digits ends at line 2, column 2/],
    [`${TEXT_FORMS.base64(key)}\r\nA`, /like base64, but it breaks off/],
    [`${TEXT_FORMS.base64(key)}...`, /like base64, .* line 1, column 193/],
    [`a[] = {${values}}; b[] = {1, 2};`, /a second array/],
    [`a[145] = {${values}};`, /145 bytes are declared, but 144 follow/],
    [`a[] = {${values}`, /without its closing brace/],
    [`a[] = {${values}, 256};`, /no byte/],
    [`a[] = {${values}, 010};`, /octal, decimal or hex/],
    [`a[] = {${values} 1};`, /a comma is missing/],
    [`a[] = {${values}, -1};`, /a byte is missing/],
    [`a[0x91] = {${values}};`, /145 bytes are declared/],
    [`a[2 * 73U - 1] = {${values}};`, /145 bytes are declared/],
    [`a[146] = "${escapes}";`, /146 bytes are declared/],
    [`a[] = "${escapes}0";`, /no byte/],
    [`a[] = "${escapes}z";`, /escape is missing/],
    [`a[] = "${escapes}`, /without its closing quote/],
    [`#define A {${values}}\n#define B {1, 2}`, /a second array/],
    ...["\n", " ", ", "].map((gap) => [[...key].join(gap), /decimal, but .* also be hex/]),
    [Buffer.from(toHex(key), "utf16le"), /UTF-16 without a BOM/],
    [Buffer.from(toHex(key).slice(0, 72), "utf16le").swap16(), /UTF-16 without a BOM/],
    ["<html>404 Not Found</html>", /text, but not hex, base64 or a C array/],
    [" \n", /nothing but blanks/],
    ["", /empty, where a member key is needed/],
    [`\u001b[32m${toHex(key)}\u001b[0m`, /a control character at line 1, column 1/],
  ])("a fault is named, and the text is not quoted (%#)", (text, cause) => {
    const error = thrownBy(() => decodeFile(text, { kind: "key" }));
    expect(error).toMatchObject({ code: "malformed", reason: "key-size", input: "key" });
    expect(error.explanation).toMatch(cause);
    expect(error.message + error.hint).not.toMatch(/[\w+/]{16}|\d+, \d+/);
  });
});

describe("raw bytes", () => {
  test("every vector stays as it is, sound or not, in a new array", () => {
    for (const file of [...SOUND_FILES, ...inFolder("sigs"), ...inFolder("odd")]) {
      const decoded = decodeFile(file);
      expect(toHex(decoded)).toBe(toHex(file));
      expect(decoded.buffer).not.toBe(file.buffer);
    }
  });

  test("a file that begins or ends like text stays as it is", () => {
    const edges = fc.constantFrom(
      [0xff, 0xfe],
      [0xef, 0xbb, 0xbf],
      [13, 10],
      [10],
      [0x30, 0x78],
      [0x23],
    );
    fc.assert(
      fc.property(
        edges,
        edges,
        bytesOf(196),
        fc.constantFrom(32, 128, 196),
        (start, end, noise, size) => {
          const file = joined(start, noise.slice(0, size - start.length - end.length), end);
          expect(decodedHex(file)).toBe(toHex(file));
        },
      ),
      { numRuns: 500 },
    );
    const printable = Buffer.from("0123456789abcdef0123456789abcdef");
    expect(decodedHex(printable)).toBe(toHex(printable));
  });

  test.each([
    ["", "\n"],
    ["", "\r\n"],
    ["\uFEFF", ""],
    ["\uFEFF", "\r\n"],
  ])("%j before and %j after are dropped", (before, after) => {
    for (const file of SOUND_FILES)
      expect(decodedHex(joined(before, file, after))).toBe(toHex(file));
  });

  test("a size that fits with and without a line end needs the kind", () => {
    const credential = key.slice(0, 112);
    const file = joined(credential, "\r\n");
    expect(explanationOf(file)).toMatch(/either a bulk file of member keys, or a credential/);
    expect(decodedHex(file, { kind: "credential" })).toBe(toHex(credential));
  });

  test("binary that was handled as text is named", () => {
    const withNewline = joined(signature.slice(0, 9), "\n", signature.slice(10));
    const latin1 = Buffer.from(withNewline).toString("latin1");
    const options = { kind: "signature" };
    expect(explanationOf(throughPowerShell(signature), options)).toMatch(/PowerShell's >/);
    expect(explanationOf(Buffer.from(latin1), options)).toMatch(/saved as UTF-8/);
    expect(explanationOf(Buffer.from(Buffer.from(signature).toString()), options)).toMatch(
      /saved as UTF-8/,
    );
    const converted = Buffer.from(latin1.replaceAll("\n", "\r\n"), "latin1");
    expect(explanationOf(converted, options)).toMatch(/turned into CR LF/);
  });
});

test("a file of another kind is refused by name, in any form", () => {
  const sigRl = vector("sha256/sigrl-5.bin");
  for (const held of [sigRl, TEXT_FORMS.base64(sigRl), joined(sigRl, "\n")]) {
    expect(explanationOf(held, { kind: "group" })).toBe("this is a SigRL, not a group key");
  }
  expect(thrownBy(() => decodeFile(vector("sha256/bulk-keys.bin"), { kind: "key" })).hint).toMatch(
    /one record/,
  );
});

test("any bytes or text decode or are refused as malformed", () => {
  const tokens = fc.constantFrom(...'{}[],=:"-#\\xA07 \n\0', "0x", "/*", "*/", "//", "\uFEFF");
  const files = fc.oneof(
    fc.uint8Array({ maxLength: 400 }),
    fc.string({ unit: tokens, size: "medium" }),
  );
  fc.assert(
    fc.property(files, (file) => {
      try {
        return decodeFile(file) instanceof Uint8Array;
      } catch (error) {
        return error.code === "malformed";
      }
    }),
    { numRuns: 3000 },
  );
});

describe("limits", () => {
  test("text has a larger limit than raw bytes, and what it stands for has the same", () => {
    const options = { kind: "group" };
    expect(maxFileSize(group, options)).toBe(LIMITS.other);
    expect(maxFileSize(Buffer.from("0200"), options)).toBe(16 * LIMITS.other);
    expect(decodeFile("ab".repeat(LIMITS.other), options)).toHaveLength(LIMITS.other);
    const tooMany = new Uint8Array(LIMITS.other + 1).fill(0xab, 1);
    const texts = ["hex", "base64", "a JSON array"].map((form) => TEXT_FORMS[form](tooMany));
    for (const held of [tooMany, ...texts, toHex(group).padEnd(16 * LIMITS.other + 1)]) {
      expect(thrownBy(() => decodeFile(held, options)).reason).toBe("too-large");
    }
  });

  test("armour says base64, though zeros are spelt in hex digits", () => {
    const zeros = new Uint8Array(356);
    expect(decodedHex(TEXT_FORMS["armoured base64"](zeros))).toBe(toHex(zeros));
  });

  test("lines of # that each open a comment are read once, not for hours", () => {
    const lines = "#/*\n".repeat(200_000);
    expect(decodedHex(`${lines}k[] = {${[...key]}};`)).toBe(toHex(key));
  });

  test.each(["{1,", "\\1"])(
    "a line of macros that ends in %s is read once, not for hours",
    (end) => {
      const line = "#define a ".repeat(500_000) + end;
      expect(decodedHex(`${line}\nk[] = {${[...key]}};`)).toBe(toHex(key));
    },
  );

  test("the hint for an excess fits the input", async () => {
    const hintOf = (kind) =>
      thrownBy(() => decodeFile(new Uint8Array(LIMITS[kind] + 1), { kind })).hint;
    expect(hintOf("sigRl")).toMatch(/fewer entries$/);
    expect(hintOf("signature")).toBe("check that it is the right input");
    const basename = new Uint8Array(LIMITS.basename + 1);
    await expect(createVerifier({ group, basename })).rejects.toMatchObject({
      hint: expect.stringContaining("shorter basename"),
    });
  });

  test("the most wasteful text of a million keys is within them", () => {
    const list = repeatedList(groupId, key.slice(-32), 1000);
    for (const write of Object.values(TEXT_FORMS)) {
      const held = ENCODINGS["UTF-16"](write(list));
      expect(1000 * held.length).toBeLessThan(maxFileSize(held, { kind: "privRl" }));
    }
  });

  test("a million keys and ten thousand signatures load from text", async () => {
    const privRl = repeatedList(groupId, key.slice(-32), 1_000_000);
    const sigRl = repeatedList(groupId, signature.slice(0, 128), 10_000);
    const lists = {
      privRl: decodeFile(TEXT_FORMS.base64(privRl), { kind: "privRl" }),
      sigRl: decodeFile(ENCODINGS["UTF-16"](TEXT_FORMS["a C header"](sigRl)), { kind: "sigRl" }),
    };
    expect([Buffer.compare(lists.privRl, privRl), Buffer.compare(lists.sigRl, sigRl)]).toEqual([
      0, 0,
    ]);
    expect((await createVerifier({ group, ...lists })).groupId).toBe(toHex(groupId));
  });
});

test("decodeText reads the named form alone", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(decodeText(`0x${toHex(bytes)}`, "hex")).toEqual(bytes);
      expect(decodeText(TEXT_FORMS.base64(bytes), "base64")).toEqual(bytes);
      expect(decodeText(TEXT_FORMS["unpadded base64url"](bytes), "base64")).toEqual(bytes);
    }),
  );
  expect(toHex(decodeText("abcd", "base64"))).toBe("69b71d");
  for (const [text, form] of [
    ["aGk=", "hex"],
    ["abc", "hex"],
    ["ab#cd", "hex"],
    ["hello", "base64"],
    ["aGl", "base64"],
    ["aGk==", "base64"],
  ]) {
    expect(thrownBy(() => decodeText(text, form)).explanation).toContain(`not ${form}`);
  }
});
