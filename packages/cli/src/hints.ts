/** Better words for a verdict, from what only the command line knows. The status never changes. */

import {
  type AnonattestError,
  createVerifier,
  LIMITS,
  type Verdict,
  type VerifierOptions,
} from "@anonattest/sdk/epid";

/** A signature and its message, as they were given. */
export interface Evidence {
  readonly signature: Uint8Array;
  readonly message: string | Uint8Array;
  /** Why the signature did not decode. */
  readonly fault?: AnonattestError | undefined;
}

type Retry = (bytes: Uint8Array) => Verdict | Promise<Verdict>;

const LINE_ENDS = [
  { name: "newline (CR LF)", bytes: Buffer.from("\r\n") },
  { name: "newline", bytes: Buffer.from("\n") },
];

/** The value as it would be had `echo` or an editor not, or also, been at work. */
function* respellings(value: Uint8Array): Generator<[change: string, bytes: Uint8Array]> {
  for (const { name, bytes } of LINE_ENDS) {
    if (!bytes.equals(value.subarray(-bytes.length))) continue;
    const bare = value.subarray(0, -bytes.length);
    yield [`without its trailing ${name}`, bare];
    for (const other of LINE_ENDS.filter((end) => end.name !== name)) {
      yield [
        `with a ${other.name} in place of its trailing ${name}`,
        Buffer.concat([bare, other.bytes]),
      ];
    }
    return;
  }
  for (const { name, bytes } of LINE_ENDS.toReversed()) {
    yield [`with a trailing ${name}`, Buffer.concat([value, bytes])];
  }
}

/** Adds a hint if the signature holds once the end of `value` is changed. */
export async function withNewlineHint(
  verdict: Verdict,
  name: "message" | "basename",
  value: string | Uint8Array,
  retry: Retry,
): Promise<Verdict> {
  for (const [change, bytes] of respellings(
    typeof value === "string" ? Buffer.from(value) : value,
  )) {
    const { status } = await retry(bytes);
    if (status === "invalid" || status === "malformed") continue;
    return {
      ...verdict,
      hint: `the signature holds for this ${name} ${change}: give the exact bytes that were signed`,
    };
  }
  return verdict;
}

export function withFault(verdict: Verdict, fault: AnonattestError | undefined): Verdict {
  if (!fault || verdict.status !== "malformed") return verdict;
  return { ...verdict, reason: fault.reason, explanation: fault.explanation, hint: fault.hint };
}

export async function explainVerdict(
  verdict: Verdict,
  { signature, message, fault }: Evidence,
  { group, basename }: VerifierOptions,
): Promise<Verdict> {
  if (verdict.reason === "challenge-mismatch") {
    const verifier = await createVerifier({ group });
    return withNewlineHint(verdict, "message", message, (bytes) =>
      verifier.verify(signature, bytes),
    );
  }
  if (verdict.reason === "basename-mismatch" && isShortBasename(basename)) {
    return withNewlineHint(verdict, "basename", basename, async (bytes) =>
      (await createVerifier({ group, basename: bytes })).verify(signature, message),
    );
  }
  return withFault(verdict, fault);
}

/** One that is still within its limit after a line end is added. */
function isShortBasename(basename: unknown): basename is string | Uint8Array {
  return Buffer.byteLength(basename as string | Uint8Array) + 2 <= LIMITS.basename;
}
