/** All that the worker does. The page makes one call at a time. */

import {
  CURVES,
  createCurve,
  gateCounts,
  LIMITS,
  type Point,
  PROGRAMS,
  SECURITY_WARNING,
} from "@anonattest/eta";
import type { Breakpoint } from "../breakpoints.js";
import {
  type Example,
  type FieldChoice,
  type GateFormula,
  type Loaded,
  OWN_PROGRAM,
  POINT_NAMES,
  type Setup,
  type Snapshot,
  type State,
} from "../model.js";
import { listingOf } from "./listing.js";
import { Machine } from "./machine.js";
import { readPoint } from "./points.js";
import starter from "./starter.asm?raw";

const BLANK = "; F[0..3] holds x1, y1, x2 and y2.\n\n\ndone:\n    Jmp(done)\n";

const EXAMPLES: Example[] = [
  ...Object.entries(PROGRAMS).map(([id, program]) => ({ id, ...program })),
  { id: "starter", title: "A starter program", source: starter },
  { id: OWN_PROGRAM, title: "Your own program", source: BLANK },
];

let machine: Machine | undefined;

export const workbench = {
  catalogue: () => ({
    warning: SECURITY_WARNING,
    fields: CURVES.map(({ m, a, b }): FieldChoice => ({ m, a, b })),
    examples: EXAMPLES,
    mostBytes: LIMITS.sourceBytes,
  }),

  /** For each number of Karatsuba's levels that the field allows, from 0. */
  async gates(field: FieldChoice, formula: GateFormula) {
    const curve = await createCurve(field);
    const length = gateCounts(curve, 0).maxLevels + 1;
    return Array.from({ length }, (_, levels) => gateCounts(curve, levels, { formula }));
  },

  async load(setup: Setup): Promise<State> {
    const curve = await createCurve(setup.field);
    const listing = listingOf(curve, setup.source);
    const loaded: Loaded = { ...listing, points: {}, pointErrors: {}, canRun: false };
    const [p, q] = POINT_NAMES.map((name): Point | undefined => {
      const { point, error } = readPoint(curve, setup.inputs, name);
      const { field } = curve;
      if (point) loaded.points[name] = { x: field.toHex(point.x), y: field.toHex(point.y) };
      if (error) loaded.pointErrors[name] = error;
      return point;
    });
    loaded.canRun = Boolean(p && q) && listing.words.length > 0;
    const next = new Machine(curve, listing.words, p && q && [p, q], setup.cycleLimit);
    machine?.dispose();
    machine = next;
    return { loaded, snapshot: machine.snapshot() };
  },

  advance(maxSteps: number, breakpoints: readonly Breakpoint[]): Snapshot {
    if (!machine) throw new Error("no program is loaded");
    return machine.advance(maxSteps, breakpoints);
  },
};

export type Workbench = typeof workbench;
export type Catalogue = ReturnType<Workbench["catalogue"]>;
