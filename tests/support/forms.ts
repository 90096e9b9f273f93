/** The ways in which people hold a file. */

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const wrap = (text, width) => text.replace(new RegExp(`.{1,${width}}`, "g"), "$&\n");

/** Each byte's hex digits after `prefix` and before `suffix`, without a string for each byte. */
function spell(bytes, prefix, suffix) {
  const cell = `${prefix}00${suffix}`;
  const digits = Buffer.from(hex(bytes), "latin1");
  const text = Buffer.alloc(cell.length * bytes.length, cell);
  for (let i = 0, at = prefix.length; i < digits.length; i += 2, at += cell.length) {
    text[at] = digits[i];
    text[at + 1] = digits[i + 1];
  }
  return text.toString("latin1");
}

export const TEXT_FORMS = {
  hex,
  "upper-case hex after 0x": (bytes) => `0x${hex(bytes).toUpperCase()}\n`,
  "hex with spaces": (bytes) => wrap(spell(bytes, "", " "), 48),
  "hex with colons, wrapped within a byte": (bytes) => wrap(spell(bytes, "", ":").slice(0, -1), 70),
  "hex with dashes": (bytes) => spell(bytes, "", "-").slice(0, -1),
  "hex wrapped at an odd width": (bytes) => wrap(hex(bytes), 75),
  "hex escapes": (bytes) => `"${spell(bytes, "\\x", "")}"`,
  "hex below a comment": (bytes) => `# fleet a\n${hex(bytes)}`,
  base64,
  "wrapped base64": (bytes) => wrap(base64(bytes), 76),
  "quoted base64": (bytes) => `"${base64(bytes)}"\n`,
  "unpadded base64url": (bytes) => Buffer.from(bytes).toString("base64url"),
  "armoured base64": (bytes) =>
    `-----BEGIN CERTIFICATE-----\n${wrap(base64(bytes), 64)}-----END CERTIFICATE-----\n`,
  "the output of xxd -i": (bytes) =>
    `unsigned char f_bin[] = {\n${wrap(spell(bytes, "0x", ", "), 72)}};\nunsigned int f_bin_len = ${bytes.length};\n`,
  "a C header": (bytes) =>
    `/* © 2026 {0x01} */\n#include <stdint.h>\nextern "C" {\nstatic const uint8_t kA0[${bytes.length}] = { // 0xff, it's [2]\n${spell(bytes, "0x", "U,")} /* end */ };\n}\n`,
  "an array without its braces": (bytes) => `// id\n${wrap(spell(bytes, "0x", ", "), 48)}`,
  "a structure": (bytes) => `Key k = {{${bytes.slice(0, 4)}}, {{${bytes.slice(4)}}}};`,
  "a JSON array": (bytes) => JSON.stringify([...bytes]),
};

const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`;

export const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM and CRLF": (text) => Buffer.from(windows(text)),
  "UTF-16": (text) => Buffer.from(windows(text), "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(windows(text), "utf16le").swap16(),
};

export const joined = (...parts) => new Uint8Array(Buffer.concat(parts.map((p) => Buffer.from(p))));

/** What Windows PowerShell's `>` makes of a program's binary output. */
export const throughPowerShell = (bytes) =>
  ENCODINGS["UTF-16"](Buffer.from(bytes).toString("latin1"));

export function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** A bare PrivRL or SigRL, at version 1, whose entries are all `entry`. */
export function repeatedList(groupId, entry, count) {
  return joined(groupId, word(1), word(count), Buffer.alloc(count * entry.length, entry));
}
