/** What comes from elsewhere must not act on a terminal. */

/** JSON with the characters escaped that JSON allows, but that a terminal would act on. */
export function showJson(json: string): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) =>
    character.split("").map(escapeUnit).join(""),
  );
}

/** Text from elsewhere, with the characters escaped that a terminal would act on. */
export function showText(text: string): string {
  return text.replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** A path as it is shown: quoted, with its control characters escaped, unless it is plain. */
export function showPath(path: string): string {
  if (/^[^\s\p{C}"]+$/u.test(path)) return path;
  return showText(JSON.stringify(path));
}
