/** Recognising what an operator keeps, of any size, without loading the authority or the client. */

/** Enough of a file's start for every mark. */
export const MARK_BYTES = 256;

const MARKS: [RegExp, string][] = [
  [/^SQLite format 3\0/, "a database"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the mark is binary
  [/^7\x7f\x06[\x82\x83]/, "a database's log"],
  [/"format":\s*"anonattest-backup"/, "an authority's backup"],
  [/"format":\s*"anonattest-follower"/, "a follower's state"],
  [/"format":\s*"anonattest-sample"/, "the keys of a sample fleet"],
  [/\banonattest_[0-9a-f]{64}\b/, "an access token"],
];

export function nameOperatorFile(start: Buffer): string | undefined {
  const text = start.toString("latin1");
  return MARKS.find(([mark]) => mark.test(text))?.[1];
}
