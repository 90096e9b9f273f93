// A surface is a set of facts, written "SUBJECT VERB: VALUE | VALUE". README.md explains the verbs.

const LINE = /^(.+?) (is|takes|gives|needs): (.+)$/;
const SEPARATOR = " | ";
const WIDTH = 100;

/** Values that a result may lose, since no program can rely on getting them. */
const NOTHING = ["undefined", "null", "absent"];

/** Values that a result may gain: another word, number or variant, as callers are told to expect. */
const ANOTHER_CASE = /^["\d{]/;

export class Facts {
  /** From "SUBJECT VERB" to its values, in the order in which they were found. */
  #statements = new Map();

  static parse(text) {
    const facts = new Facts();
    for (const line of text.split("\n").filter(Boolean)) {
      const match = LINE.exec(line);
      if (!match) throw new Error(`not a fact: ${line}`);
      facts.add(match[1], match[2], ...match[3].split(SEPARATOR));
    }
    return facts;
  }

  add(subject, verb, ...values) {
    const key = `${subject} ${verb}`;
    for (const value of values) {
      if (!this.#statements.has(key)) this.#statements.set(key, { subject, verb, all: new Set() });
      this.#statements.get(key).all.add(String(value).replaceAll(SEPARATOR, "|"));
    }
  }

  valuesOf(subject, verb) {
    return [...(this.#statements.get(`${subject} ${verb}`)?.all ?? [])];
  }

  /** Without a value: whether it has any. */
  has(subject, verb, value) {
    const values = this.#statements.get(`${subject} ${verb}`)?.all;
    return values !== undefined && (value === undefined || values.has(value));
  }

  /** The facts for which `keep(subject, verb, value)` is true. */
  filter(keep) {
    const kept = new Facts();
    for (const { subject, verb, all } of this.#statements.values()) {
      kept.add(subject, verb, ...[...all].filter((value) => keep(subject, verb, value)));
    }
    return kept;
  }

  lines() {
    return [...this.#statements].flatMap(([key, { all }]) => {
      const lines = [];
      for (const value of all) {
        const longer = lines.at(-1) + SEPARATOR + value;
        if (lines.length > 0 && longer.length <= WIDTH) lines[lines.length - 1] = longer;
        else lines.push(`${key}: ${value}`);
      }
      return lines;
    });
  }
}

/** Lines for what would break a program written against `released`, and for what is only new. */
export function compare(released, current) {
  const isLost = (subject, verb, value) =>
    !current.has(subject, verb, value) &&
    verb !== "needs" &&
    !(verb === "gives" && NOTHING.includes(value) && current.has(subject, verb));
  const isSurprise = (subject, verb, value) =>
    verb === "needs"
      ? released.has(subject, "takes")
      : verb === "gives" && released.has(subject, verb) && !ANOTHER_CASE.test(value);

  const added = current.filter((...fact) => !released.has(...fact));
  const label = (word, facts) => facts.lines().map((line) => `${word}: ${line}`);
  return {
    breaks: [
      ...label("removed", released.filter(isLost)),
      ...label("incompatible", added.filter(isSurprise)),
    ],
    additions: added.filter((...fact) => !isSurprise(...fact)).lines(),
  };
}
