import { asSentences } from "../../lib/format.js";
import type { Tone } from "../../lib/vocabulary.js";
import type { Loaded, Match, Snapshot } from "./model.js";

export interface Status {
  name: string;
  tone: Tone;
  text: string;
  /** The one that runs next. */
  instruction?: string | undefined;
}

const MATCHES: Record<Match, string> = {
  pairing: "G[0..3] equals the library’s pairing e(P, Q).",
  ronan: "G[0..3] equals the library’s pairing of P and Q, in Ronan’s form.",
  neither: "G[0..3] is not a pairing of P and Q.",
};

function obstacleOf({ sourceError, words }: Loaded): string {
  if (sourceError) return `Line ${sourceError.line} does not assemble.`;
  if (words.length === 0) return "The program has no instruction yet.";
  return "P and Q must be points of this curve’s group: correct them under Inputs.";
}

export function statusOf(loaded: Loaded, snapshot: Snapshot, isRunning: boolean): Status {
  const { fault, match, address, cycles, isAtBreakpoint } = snapshot;
  if (!loaded.canRun) return { name: "Cannot run", tone: "warning", text: obstacleOf(loaded) };
  if (isRunning) return { name: "Running", tone: "accent", text: "" };
  if (fault) return { name: "Fault", tone: "danger", text: asSentences(fault.message, fault.hint) };
  if (match) {
    return { name: "Halted", tone: match === "neither" ? "neutral" : "good", text: MATCHES[match] };
  }
  const instruction = loaded.words[address]?.instruction;
  const next = { text: `Next, at ${address}:`, instruction: instruction ?? "past the end" };
  if (isAtBreakpoint) return { name: "Breakpoint", tone: "accent", ...next };
  return { name: cycles > 0 ? "Paused" : "Ready", tone: "neutral", ...next };
}
