/** Fingerprints as they are pasted and as factories list them: one on each line, in any column. */

import { formatNumber } from "../../../lib/format.js";

const SEPARATED_BYTES = /\b[\da-f]{2}(?:([: -])[\da-f]{2})(?:\1[\da-f]{2}){30,}\b/g;
/** A TPM's name for a key is its fingerprint after 000b. */
const FINGERPRINT = /\b(?:0x)?(?:000b)?([\da-f]{64})\b/g;
const SKIPPED = /^[\s,;"]*$|^\s*#+(\s|$)/;
/** So much hex is data, however damaged, and no title. */
const DATA = /(?:[\da-f]{2}[: -]?){8}/;

function fingerprintsIn(line: string): string[] {
  const joined = line.replace(SEPARATED_BYTES, (run, separator) => run.replaceAll(separator, ""));
  return Array.from(joined.matchAll(FINGERPRINT), ([, digits]) => digits as string);
}

function faultOf(line: string, found: number): string | undefined {
  if (line.trimStart().startsWith("#")) return "has no space after its #";
  if (found === 1) return undefined;
  return found === 0 ? "has no fingerprint" : "has more than one fingerprint";
}

/** Titles are skipped, down to a heading with the word "fingerprint". Any other line must count. */
export function readFingerprints(text: string): { fingerprints: string[]; fault?: string } {
  const lines = text.toLowerCase().split(/\r\n?|\n/);
  const isHeading = (line: string) => line.includes("fingerprint") && !DATA.test(line);
  const first = lines.findIndex(
    (line) => !SKIPPED.test(line) && (isHeading(line) || DATA.test(line)),
  );
  const start = isHeading(lines[first] ?? "") ? first + 1 : 0;
  const fingerprints = new Set<string>();
  for (const [index, line] of lines.entries()) {
    if (index < start || SKIPPED.test(line)) continue;
    const found = fingerprintsIn(line);
    const cause = faultOf(line, found.length);
    if (cause) {
      const fix = "Put one of 64 hex digits on each line, and “# ” before a line to skip it.";
      return { fingerprints: [], fault: `Line ${formatNumber(index + 1)} ${cause}. ${fix}` };
    }
    fingerprints.add(found[0] as string);
  }
  return { fingerprints: [...fingerprints] };
}
