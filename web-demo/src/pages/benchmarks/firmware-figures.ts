/** What `npm run firmware:report` measured, as the rows of charts. */

import { CURVES } from "@anonattest/api";
import { CURVE_NAMES } from "@anonattest/bench";
import type { Curve } from "@anonattest/sdk/epid";
import figures from "../../../../device-sim/figures.json";

export type Core = keyof typeof figures.cores;
export type Quantity = "instructions" | "flashBytes" | "stackBytes";

type ByOperation<Value> = Record<string, Record<string, Value | undefined> | undefined>;

export interface FirmwareBar {
  curve?: Curve;
  label: string;
  amount: number;
  /** Scott's time for the same operation, and the cycles of his board in that time. */
  scott?: { curveName: string; seconds: number; cycles: number } | undefined;
}

export interface FirmwareRow {
  name: string;
  detail?: string;
  bars: FirmwareBar[];
}

export const CORES = Object.entries(figures.cores).map(([value, { name }]) => ({
  value: value as Core,
  label: name,
}));

export const SCOTT_SOURCE = figures.scott.source;
export const scottsBoard = (core: Core) => figures.scott.boards[core];

const PRIMITIVES = {
  g1Mul: { name: "G1 multiplication" },
  g2Mul: { name: "G2 multiplication", detail: "A plain ladder, which no signature needs" },
  gtPower: { name: "GT power", detail: "Ours is the product of four powers, and Scott's is one" },
  millerLoop: { name: "Miller loop" },
  finalExponentiation: { name: "Final exponentiation" },
  pairing: { name: "Pairing", detail: "Scott's is the sum of the two above" },
};

const YARDSTICKS = { secp256r1: "secp256r1", ed25519: "ed25519", c1665: "C1665" };

const PROTOCOLS = {
  epidSign: "EPID sign",
  signPerEntry: "The same, for each SigRL entry",
  epidVerify: "EPID verify",
  daaSign: "ECC-DAA sign",
  daaVerify: "ECC-DAA verify",
} as const;

function barOf(core: Core, quantity: Quantity, curve: string, operation: string, label: string) {
  const ours: ByOperation<Record<Quantity, number>> = figures.cores[core].operations;
  const { megahertz, seconds: times } = scottsBoard(core);
  const nearest = (figures.scott.nearestCurves as Record<string, string>)[curve];
  const seconds = (times as ByOperation<number>)[nearest ?? curve]?.[operation];
  const curveName = nearest?.toUpperCase() ?? label;
  const amount = ours[curve]?.[operation]?.[quantity];
  if (amount === undefined) throw new Error(`the figures lack ${operation} on ${curve}`);
  const isComparable = seconds !== undefined && quantity === "instructions";
  const scott = isComparable
    ? { curveName, seconds, cycles: seconds * megahertz * 1e6 }
    : undefined;
  return { label, amount, scott };
}

export function primitiveRows(core: Core, quantity: Quantity): FirmwareRow[] {
  return Object.entries(PRIMITIVES).map(([operation, { name, ...rest }]) => ({
    name,
    ...(quantity === "instructions" && rest),
    bars: CURVES.map((curve) => ({
      curve,
      ...barOf(core, quantity, curve, operation, CURVE_NAMES[curve]),
    })),
  }));
}

export function yardstickRows(core: Core, quantity: Quantity): FirmwareRow[] {
  const bars = Object.entries(YARDSTICKS).map(([curve, label]) =>
    barOf(core, quantity, curve, "mul", label),
  );
  return [{ name: "Scalar multiplication", bars }, ...primitiveRows(core, quantity).slice(0, 1)];
}

/** In instructions. */
export function protocolRows(core: Core): FirmwareRow[] {
  return (Object.keys(PROTOCOLS) as (keyof typeof PROTOCOLS)[]).map((field) => ({
    name: PROTOCOLS[field],
    bars: CURVES.map((curve) => ({
      curve,
      label: CURVE_NAMES[curve],
      amount: figures.cores[core].protocols[curve][field],
    })),
  }));
}
