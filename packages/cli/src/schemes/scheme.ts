/** What a command needs of a scheme. Each refuses the flags that only the other has. */

import type { AnonattestError, FileKind, Link, Reason, Verdict } from "@anonattest/sdk/epid";

export const SCHEME_NAMES = ["epid", "daa"] as const;
export type SchemeName = (typeof SCHEME_NAMES)[number];

type Optional<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | undefined };
type Files<Name extends string> = Optional<Record<Name, Uint8Array>> & {
  readonly group: Uint8Array;
};

/** How a message is signed. */
export type Terms = Optional<{ basename: string | Uint8Array; nonce: Uint8Array; raw: boolean }>;

export type VerifierSettings = Files<"ca" | "privRl" | "sigRl" | "groupRl" | "verifierRl"> &
  Omit<Terms, "nonce"> &
  Optional<{ listsFirst: boolean }>;

export type GroupFiles = Files<"ca" | "sigRl">;
export type MemberFiles = GroupFiles & Files<"credential"> & { readonly key: Uint8Array };

/** A nonce as it was typed. Only its scheme knows whether it may be given at all. */
export interface NonceArgument {
  readonly flag: string;
  readonly text: string;
}

export interface Verifier {
  verify(evidence: Evidence): Verdict;
  link(first: Evidence, second: Evidence): Link;
}

export interface Pool {
  /** How many signatures must be under way to keep every worker busy. It takes that many. */
  readonly readAhead: number;
  verify(evidence: Evidence, signal: AbortSignal): Promise<Verdict>;
  close(): Promise<void>;
}

export interface Member {
  sign(message: string | Uint8Array, terms: Terms): Uint8Array;
  wipe(): void;
}

/** Gives a verdict a better hint, if it can. The status never changes. */
export type Adviser = (verdict: Verdict, evidence: Evidence) => Promise<Verdict>;

export interface Scheme {
  readonly name: SchemeName;
  /** Whether a message is signed inside an envelope, which holds a nonce. */
  readonly hasEnvelope: boolean;
  /** The reason of the verdict on a signature under another basename. */
  readonly wrongBasename: Reason;
  decodeFile(file: Uint8Array | string, options: { kind: FileKind }): Uint8Array;
  /** Throws if there is no envelope to put it in. */
  nonceOf(argument: NonceArgument | undefined, raw?: boolean): Uint8Array | undefined;
  createVerifier(settings: VerifierSettings): Promise<Verifier>;
  createPool(settings: VerifierSettings, workers: number | undefined): Promise<Pool>;
  createAdviser(settings: VerifierSettings): Adviser;
  createMember(files: MemberFiles): Promise<Member>;
}

/** A signature and its message, as they were given. */
export interface Evidence {
  readonly signature: Uint8Array;
  readonly message: string | Uint8Array;
  readonly nonce?: Uint8Array | undefined;
  /** Why the signature did not decode. */
  readonly fault?: AnonattestError | undefined;
}

/** Whether the signature itself was sound, whatever the lists then said. */
export const holds = ({ status }: Verdict) => status !== "invalid" && status !== "malformed";
