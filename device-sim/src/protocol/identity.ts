import { CURVES } from "../curves.js";
import { type Reader, toHex } from "./bytes.js";
import {
  ACCELERATORS,
  DAA_BYTES,
  GID_BYTES,
  HASHES,
  NOISE_SOURCES,
  OK,
  POLICIES,
  SCHEMES,
  STATES,
  TICK_UNITS,
} from "./constants.js";
import { codeOf, type DeviceErrorCode } from "./errors.js";

/** "unknown" stands for a value that only later firmware has. */
type OneOf<Names extends readonly string[]> = Names[number] | "unknown";

export interface StoredList {
  version: number;
  entries: number;
}

export interface Limits {
  /** The largest request that stays in RAM. */
  ramBytes: number;
  /** The largest that can be staged in flash, to sign or to verify. */
  stagedBytes: number;
  sigRlEntries: number;
  basenames: number;
}

/** What a device is and holds. It is plain data, and nothing authenticates it. */
export interface Identity {
  board: string;
  /** That of its firmware, which takes the files of no other. */
  curve: OneOf<typeof CURVES>;
  accelerator: OneOf<typeof ACCELERATORS>;
  noise: OneOf<typeof NOISE_SOURCES>;
  /** The unit of every `ticks` and of the benchmark. */
  tickUnit: OneOf<typeof TICK_UNITS>;
  hashes: (typeof HASHES)[number][];
  limits: Limits;
  state: OneOf<typeof STATES>;
  scheme: OneOf<typeof SCHEMES>;
  /** Those for which this image can be provisioned. */
  schemes: (typeof SCHEMES)[number][];
  /** Present if it is provisioned for DAA. */
  daa?: { counter: number; allowsRaw: boolean };
  /** In hex. Absent from a blank device. */
  groupId?: string;
  /** Those that its policy allows. */
  basenames: OneOf<typeof POLICIES>;
  /** The lowest SigRL version that it accepts. */
  floor: number;
  sigRl?: StoredList;
  hasPresignature: boolean;
  /** Why it would refuse to sign. Absent if it can. */
  refusal?: DeviceErrorCode;
}

/** The name may be printed, so it loses what a terminal would act on. */
const toName = (bytes: Uint8Array) => String.fromCharCode(...bytes).replace(/[^ -~]/g, "?");

export function readStoredList(reply: Reader): StoredList {
  return { version: reply.integer(4), entries: reply.integer(4) };
}

export function readIdentity(reply: Reader): Identity {
  const facts = {
    accelerator: reply.choice(ACCELERATORS),
    noise: reply.choice(NOISE_SOURCES),
    tickUnit: reply.choice(TICK_UNITS),
    hashes: reply.set(HASHES, 1),
    limits: {
      ramBytes: reply.integer(4),
      stagedBytes: reply.integer(4),
      sigRlEntries: reply.integer(4),
      basenames: reply.integer(1),
    },
    state: reply.choice(STATES),
    scheme: reply.choice(SCHEMES),
    basenames: reply.choice(POLICIES),
  };
  const hasSigRl = reply.flag();
  const hasPresignature = reply.flag();
  const refusal = reply.integer(2);
  const groupId = toHex(reply.bytes(GID_BYTES));
  const floor = reply.integer(4);
  const sigRl = readStoredList(reply);
  const board = toName(reply.bytes(reply.integer(1)));
  // Firmware from before DAA ends here.
  const schemes = reply.isAtEnd ? (["epid-fp256bn"] as const) : reply.set(SCHEMES, 1);
  const curve = CURVES.find((name) => schemes[0]?.endsWith(name)) ?? "unknown";

  const identity: Identity = {
    board,
    curve,
    ...facts,
    schemes: [...schemes],
    floor,
    hasPresignature,
  };
  if (facts.state !== "blank") identity.groupId = groupId;
  if (facts.scheme.startsWith("daa-")) {
    identity.groupId = toHex(reply.bytes(DAA_BYTES.groupId));
    identity.daa = { counter: reply.integer(4), allowsRaw: reply.flag() };
  }
  if (hasSigRl) identity.sigRl = sigRl;
  if (refusal !== OK) identity.refusal = codeOf(refusal);
  return identity;
}
