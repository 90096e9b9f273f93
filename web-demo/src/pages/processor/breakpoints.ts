/** Breakpoints are tied to the source and not to addresses, so that they outlast an edit. */

import type { Word } from "./model.js";

/** A macro or a repeat makes several words of one line, which `ordinal` counts from 0. */
export interface Breakpoint {
  line: number;
  ordinal: number;
}

const keyOf = ({ line, ordinal }: Breakpoint) => `${line}:${ordinal}`;

/** The breakpoint that would stop at each word. */
function placesOf(words: readonly Word[]): Breakpoint[] {
  const counts = new Map<number, number>();
  return words.map(({ line }) => {
    const ordinal = counts.get(line) ?? 0;
    counts.set(line, ordinal + 1);
    return { line, ordinal };
  });
}

export function addressesOf(breakpoints: readonly Breakpoint[], words: readonly Word[]) {
  const keys = new Set(breakpoints.map(keyOf));
  return new Set(
    placesOf(words).flatMap((place, address) => (keys.has(keyOf(place)) ? address : [])),
  );
}

/** For each line, every word that it holds, or the first of a macro that it calls. */
export function addressesByLine(words: readonly Word[]): Map<number, number[]> {
  const byLine = new Map<number, number[]>();
  for (const [address, { line, callLine }] of words.entries()) {
    const beginsCall = callLine !== line && words[address - 1]?.callLine !== callLine;
    for (const at of beginsCall ? [line, callLine] : [line]) {
      if (!byLine.get(at)?.push(address)) byLine.set(at, [address]);
    }
  }
  return byLine;
}

/** Clears those at these addresses, or sets them all if there is none. */
export function toggled(
  breakpoints: readonly Breakpoint[],
  words: readonly Word[],
  addresses: readonly number[],
): Breakpoint[] {
  const places = placesOf(words);
  const chosen = addresses.flatMap((address) => places[address] ?? []);
  const keys = new Set(chosen.map(keyOf));
  const others = breakpoints.filter((breakpoint) => !keys.has(keyOf(breakpoint)));
  return others.length < breakpoints.length ? others : [...others, ...chosen];
}

/** Each moves with its line. One in a passage that is replaced by a longer or shorter one is lost. */
export function afterEdit(breakpoints: readonly Breakpoint[], before: string, after: string) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const growth = now.length - old.length;
  if (growth === 0) return breakpoints;
  const shorter = Math.min(old.length, now.length);
  let [above, below] = [0, 0];
  while (above < shorter && old[above] === now[above]) above++;
  while (above + below < shorter && old.at(-1 - below) === now.at(-1 - below)) below++;
  return breakpoints.flatMap(({ line, ordinal }) => {
    if (line <= above) return { line, ordinal };
    return line > old.length - below ? { line: line + growth, ordinal } : [];
  });
}
