import { expect, test } from "vitest";
import { readFingerprints } from "../src/index.ts";

const DIGITS = "0123456789abcdef".repeat(4);
const inBytes = (separator) => DIGITS.match(/../g).join(separator);

test.each([
  DIGITS.toUpperCase(),
  `0x${DIGITS}\r\n\r\n${DIGITS}`,
  `000b${DIGITS}`,
  inBytes(":"),
  inBytes(" "),
  inBytes("-"),
  `SHA256 Fingerprint=${inBytes(":")}`,
  `endorsement key: ${DIGITS}`,
  `# a note\nRun 7\nserial;fingerprint\n"12";"${DIGITS}"\n;;`,
])("a fingerprint is found in %j", (text) => {
  expect(readFingerprints(text)).toEqual({ fingerprints: [DIGITS] });
});

test.each([
  [`${DIGITS}\n${DIGITS.slice(1)}`, "line 2 has no fingerprint"],
  [`${DIGITS}00`, "line 1 has no fingerprint"],
  [`${inBytes(":")}:00`, "line 1 has no fingerprint"],
  [`fingerprint: ${DIGITS.slice(2)}\n${DIGITS}`, "line 1 has no fingerprint"],
  [`${DIGITS},${DIGITS}`, "line 1 has more than one"],
  [`#N/A,${DIGITS}`, "line 1 has no space"],
])("nothing is taken from %j", (text, cause) => {
  expect(readFingerprints(text)).toEqual({
    fingerprints: [],
    fault: { cause: expect.stringContaining(cause), hint: expect.any(String) },
  });
});
