export const BOM_BYTES = 2;
const UTF16_BY_BOM: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** Of a text file, from its first bytes. PowerShell writes UTF-16 with a BOM. */
export function encodingOf(start: Uint8Array): string {
  return UTF16_BY_BOM[Buffer.from(start.subarray(0, BOM_BYTES)).toString("hex")] ?? "utf-8";
}
