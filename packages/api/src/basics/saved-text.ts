/** Text files as editors and shells save them. PowerShell writes UTF-16 with a BOM. */

export const BOM_BYTES = 2;

export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Without its BOM. */
export const fromSavedText = (file: Uint8Array) => new TextDecoder(encodingOf(file)).decode(file);
