/** The text of a JSON value as it was written, since parsing rounds large numbers. */

const BLANKS = " \t\r\n";

export interface Source {
  /** Without the blanks between its tokens. */
  readonly text: string;
  /** How far its arrays and objects nest. */
  readonly depth: number;
}

/** The offset after the string that opens at `start`. */
function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); ; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

/** The value that begins at `start`, up to the comma or brace that ends its member. */
function valueAt(json: string, start: number): Source & { end: number } {
  let text = "";
  let copied = start;
  let level = 0;
  let depth = 0;
  let at = start;
  while (level > 0 || (json[at] !== "," && json[at] !== "}")) {
    const character = json[at] as string;
    if (character === "[" || character === "{") depth = Math.max(depth, ++level);
    else if (character === "]" || character === "}") level--;
    else if (BLANKS.includes(character)) [text, copied] = [text + json.slice(copied, at), at + 1];
    at = character === '"' ? endOfString(json, at) : at + 1;
  }
  return { text: text + json.slice(copied, at), depth, end: at };
}

/** The last member whose name is wanted. `json` must be an object that `JSON.parse` accepts. */
export function sourceOfMember(
  json: string,
  isWanted: (name: string) => boolean,
): Source | undefined {
  let found: Source | undefined;
  for (let at = json.indexOf('"'); at >= 0; ) {
    const nameEnd = endOfString(json, at);
    const value = valueAt(json, json.indexOf(":", nameEnd) + 1);
    if (isWanted(JSON.parse(json.slice(at, nameEnd)))) found = value;
    at = json.indexOf('"', value.end);
  }
  return found;
}
