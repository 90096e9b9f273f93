/** Better words for a verdict, from what only the command line knows. The status never changes. */

import { type AnonattestError, LIMITS, type Verdict } from "@anonattest/sdk/epid";
import { type Evidence, holds, type Scheme, type VerifierSettings } from "../schemes/scheme.js";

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
    if (!holds(await retry(bytes))) continue;
    return {
      ...verdict,
      hint: `the signature holds for this ${name} ${change}: give the exact bytes that were signed`,
    };
  }
  return verdict;
}

function withFault(verdict: Verdict, fault: AnonattestError | undefined): Verdict {
  if (!fault || verdict.status !== "malformed") return verdict;
  return { ...verdict, reason: fault.reason, explanation: fault.explanation, hint: fault.hint };
}

export async function explainVerdict(
  scheme: Scheme,
  settings: VerifierSettings,
  evidence: Evidence,
  given: Verdict,
): Promise<Verdict> {
  const { group, basename, raw } = settings;
  let verdict = await scheme.createAdviser(settings)(given, evidence);
  if (verdict.reason === "challenge-mismatch") {
    const verifier = await scheme.createVerifier({ group, basename, raw });
    verdict = await withNewlineHint(verdict, "message", evidence.message, (message) =>
      verifier.verify({ ...evidence, message }),
    );
  }
  if (
    verdict.reason === scheme.wrongBasename &&
    basename !== undefined &&
    hasRoomForLineEnd(basename)
  ) {
    verdict = await withNewlineHint(verdict, "basename", basename, async (bytes) =>
      (await scheme.createVerifier({ group, basename: bytes, raw })).verify(evidence),
    );
  }
  return withFault(verdict, evidence.fault);
}

function hasRoomForLineEnd(basename: string | Uint8Array): boolean {
  return Buffer.byteLength(basename) + 2 <= LIMITS.basename;
}
