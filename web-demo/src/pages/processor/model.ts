/** What the page and its worker tell each other. Field elements are hex. */

import type {
  AssemblyError,
  Fault,
  GateOptions,
  ProcessorState,
  RegisterName,
  TraceEntry,
} from "@anonattest/eta";

export interface FieldChoice {
  m: number;
  a: number;
  b: number;
}

export interface Example {
  id: string;
  title: string;
  source: string;
  paper?: { cycles: number; words: number };
}

export const POINT_NAMES = ["P", "Q"] as const;
export type PointName = (typeof POINT_NAMES)[number];

export interface Coordinates {
  x: string;
  y: string;
}

export interface Inputs {
  texts: Record<PointName, string>;
  /** In place of the texts. */
  hex?: Record<PointName, Coordinates> | undefined;
}

/** Any change to it starts the processor afresh. */
export interface Setup {
  field: FieldChoice;
  source: string;
  inputs: Inputs;
  cycleLimit: number;
}

/** An assembled word, whose index is its address. */
export interface Word {
  value: number;
  instruction: string;
  labels: string[];
  /** It may be in a macro. */
  line: number;
  /** Outside any macro. */
  callLine: number;
}

export type SourceError = Pick<AssemblyError, "line" | "column" | "explanation" | "hint" | "calls">;

export type GateFormula = NonNullable<GateOptions["formula"]>;

/** `part` is absent if each coordinate is an element, but they make no point of the group. */
export interface PointError {
  part?: keyof Coordinates | undefined;
  message: string;
  hint: string | undefined;
}

/** What the result in G equals: the library's `pair`, its `pairRonan`, or neither. */
export type Match = "pairing" | "ronan" | "neither";

export type TracedStep = Omit<TraceEntry, "writes"> & { written: RegisterName[] };

export interface Snapshot
  extends Pick<
    ProcessorState,
    "status" | "address" | "cycles" | "multiplications" | "multiplierCycles" | "loopCounter"
  > {
  fault: Fault | undefined;
  registers: Record<RegisterName | "R", string>;
  multiplier: { busyFor: number; operands: [string, string]; product: string };
  /** The latest instructions, oldest first. */
  trace: TracedStep[];
  isAtBreakpoint: boolean;
  /** Once it has halted. */
  match: Match | undefined;
}

export interface Loaded {
  /** None if there is a `sourceError`. */
  words: Word[];
  sourceError: SourceError | undefined;
  points: Partial<Record<PointName, Coordinates>>;
  pointErrors: Partial<Record<PointName, PointError>>;
  canRun: boolean;
}

export interface State {
  loaded: Loaded;
  snapshot: Snapshot;
}

/** The id of the program that a file is opened as. */
export const OWN_PROGRAM = "program";
export const MULTIPLIER_CYCLES = 9;
/** As many instructions are kept, since each takes a cycle or more. */
export const TIMELINE_CYCLES = 36;
