/** What a list's length costs, from the measured figures. A test holds them to the docs. */

import { type Group, type ListKind, SIGNING } from "@anonattest/api";

export const TIMED_ON = "Intel Xeon";

/** Milliseconds for a verification, and for each entry: docs/performance.md. */
export const VERIFYING = {
  fp256bn: {
    epid: { base: 1.01, perKey: 0.00952, perSignature: 0.174 },
    daa: { base: 1.14, underBasename: 1.48, perKey: 0.00958 },
  },
  "bls12-381": {
    epid: { base: 2.49, perKey: 0.0189, perSignature: 0.712 },
    daa: { base: 2.7, underBasename: 4.14, perKey: 0.0188 },
  },
};

export type Costed = Pick<Group, "scheme" | "curve" | "basename"> & {
  lists: { [Kind in ListKind]?: { count: number } | undefined };
};

export interface Cost {
  work: string;
  before: string;
  after: string;
  /** Such as "+25%". */
  change: string;
}

const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const percent = new Intl.NumberFormat("en", {
  style: "percent",
  signDisplay: "always",
  maximumSignificantDigits: 2,
});

/** Under a basename, a verifier goes through the PrivRL once and remembers what it found. */
function verifyingTime({ scheme, curve, basename, lists }: Costed, isFirst: boolean): number {
  const { epid, daa } = VERIFYING[curve];
  const keys = basename && !isFirst ? 0 : (lists.privRl?.count ?? 0);
  if (scheme === "daa") return (basename ? daa.underBasename : daa.base) + keys * daa.perKey;
  return epid.base + keys * epid.perKey + (lists.sigRl?.count ?? 0) * epid.perSignature;
}

/** Only the costs that change. */
export function costsOf(group: Costed, list: ListKind, added: number): Cost[] {
  const count = group.lists[list]?.count ?? 0;
  const longer = { ...group, lists: { ...group.lists, [list]: { count: count + added } } };
  const compare = (work: string, unit: string, cost: (group: Costed) => number): Cost => ({
    work,
    before: rounded.format(cost(group)) + unit,
    after: rounded.format(cost(longer)) + unit,
    change: percent.format(cost(longer) / cost(group) - 1),
  });
  const verifying = (work: string, isFirst: boolean) =>
    compare(`${work}, time`, " ms", (state) => verifyingTime(state, isFirst));

  if (list === "privRl") {
    return [verifying(group.basename ? "The first verification" : "A verification", true)];
  }
  if (list !== "sigRl") return [];
  const signing = Object.entries(SIGNING[group.curve]).map(([core, { base, perEntry }]) =>
    compare(
      `Signing on a ${core}, instructions`,
      "M",
      ({ lists }) => base + perEntry * (lists.sigRl?.count ?? 0),
    ),
  );
  return [...signing, verifying("A verification", false)];
}
