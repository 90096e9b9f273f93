const numbers = new Intl.NumberFormat("en");
const relative = new Intl.RelativeTimeFormat("en", { style: "short" });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export const formatNumber = (value: number) => numbers.format(value);
export const formatMoment = (time: string | number) => moments.format(new Date(time));

/** "1 entry", "2,000 entries". */
export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 10_000) return formatCount(bytes, "byte");
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** "96 MiB", as the manual gives it. */
export function formatLimit(bytes: number): string {
  if (bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MiB`;
  return bytes % 1024 === 0 && bytes < 2 ** 20 ? `${bytes / 1024} KiB` : formatBytes(bytes);
}

/** "5 min. ago", "in 2 days". */
export function formatRelative(time: string | number, now: number): string {
  const seconds = (new Date(time).getTime() - now) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.round(seconds / unit[1]), unit[0]) : "just now";
}

/** The subject of such a verb is a group's name, unless it is a pronoun. */
const BEGINS_WITH_NAME =
  /^anonattest\b|^(?!(it|this|that|there|nothing|one|none)\b)\S+ (has|is|was|does|neither) /;

/** Messages of the API and the SDK are clauses in lower case. One that begins with a name keeps it. */
export function asSentence(clause: string): string {
  const text = BEGINS_WITH_NAME.test(clause)
    ? clause
    : clause.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase());
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

/** A cause and any hint, as one text. */
export function asSentences(...clauses: (string | undefined)[]): string {
  return clauses.flatMap((clause) => (clause ? asSentence(clause) : [])).join(" ");
}

/** The authority's warning, with no command that has a button here, and `shownGroup` not named. */
export function asWarning(warning: string, shownGroup?: string): string {
  const isOfShown = shownGroup && warning.startsWith(`${shownGroup} has `);
  const clause = isOfShown ? `this group${warning.slice(shownGroup.length)}` : warning;
  return asSentence(
    clause.replace(/with anonattest group rollover [^:]+/, "by rolling this one over"),
  );
}
