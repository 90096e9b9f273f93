/** Why a signature may have failed: the small changes to its inputs under which it holds. */

import { concatBytes, type SchemeName, toUtf8 } from "@anonattest/api";
import { AnonattestError, decodeText, type Verdict } from "@anonattest/sdk/epid";
import { openVerifier, type Settings, type Signed } from "../../../workers/schemes.js";

/** Each attempt hashes the whole value again, so a longer one is tried only with another ending. */
const MOST_TEXT_BYTES = 1 << 20;
const [CR, LF] = [0x0d, 0x0a];

type Respelling = [change: string, bytes: Uint8Array];
type Attempt = [hint: string, change: Partial<Settings & Signed>];

const withEnding = (body: Uint8Array, ending: number[]) =>
  concatBytes(body, Uint8Array.from(ending));

function* otherEndings(value: Uint8Array): Generator<Respelling> {
  const ending = value.at(-1) === LF ? 1 + Number(value.at(-2) === CR) : 0;
  const body = value.subarray(0, value.length - ending);
  if (ending !== 0) yield ["without its final line end", body];
  if (ending !== 1) yield ["with a final line end (LF)", withEnding(body, [LF])];
  if (ending !== 2) yield ["with a final line end (CR LF)", withEnding(body, [CR, LF])];
}

function* otherTexts(value: Uint8Array): Generator<Respelling> {
  if (value.length > MOST_TEXT_BYTES) return;
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[value[0] as number] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(value);
  yield ["as UTF-8 with no byte order mark", toUtf8(text)];
  yield ["with LF line ends", toUtf8(text.replaceAll("\r\n", "\n"))];
  yield ["with CR LF line ends", toUtf8(text.replace(/\r?\n/g, "\r\n"))];
  yield ["as UTF-8 with no white space around it", toUtf8(text.trim())];
  for (const form of ["hex", "base64"] as const) {
    try {
      yield [`read as ${form}`, decodeText(text, form)];
    } catch (error) {
      if (!(error instanceof AnonattestError)) throw error;
    }
  }
}

function* respelt(name: "message" | "basename", value: Uint8Array): Generator<Attempt> {
  for (const respellings of [otherEndings(value), otherTexts(value)]) {
    for (const [change, bytes] of respellings) {
      const hint = `the signature holds for this ${name} ${change}: give the exact bytes that were signed`;
      yield [hint, { [name]: bytes }];
    }
  }
}

function* otherEnvelopes(raw: boolean, hasNonce: boolean): Generator<Attempt> {
  if (raw) {
    yield ["the signature holds only with the envelope: turn “Raw message” off", { raw: false }];
    return;
  }
  const replay = "so it may be a replay: have the signer use the nonce";
  const remedy = hasNonce ? replay : "as Xaptum's ecdaa makes them: turn “Raw message” on";
  yield [`the signature holds only as a raw message, ${remedy}`, { raw: true, nonce: undefined }];
  if (hasNonce) yield [`the signature was made without a nonce, ${replay}`, { nonce: undefined }];
}

function* attempts(scheme: SchemeName, given: Settings & Signed, { reason }: Verdict) {
  const isDaa = scheme === "daa";
  if (reason === "challenge-mismatch") {
    if (isDaa) yield* otherEnvelopes(Boolean(given.raw), Boolean(given.nonce?.length));
    yield* respelt("message", given.message);
  }
  if (given.basename && reason === (isDaa ? "challenge-mismatch" : "basename-mismatch")) {
    yield* respelt("basename", given.basename);
  }
}

/** Gives an invalid verdict a better hint, if it can. The status never changes. */
export async function withNearMiss(
  scheme: SchemeName,
  given: Settings & Signed,
  verdict: Verdict,
): Promise<Verdict> {
  for (const [hint, change] of attempts(scheme, given, verdict)) {
    const { group, basename, raw, ...signed } = { ...given, ...change };
    // A basename may have grown past its limit.
    const verifier = await openVerifier(scheme, { group, basename, raw }).catch(() => undefined);
    if (verifier?.verify(signed).status === "valid") return { ...verdict, hint };
  }
  if (verdict.reason !== "challenge-mismatch") return verdict;
  const terms = scheme === "daa" ? "message, nonce and basename are" : "message is";
  const hint = `check that the group is the signer's, and that the ${terms} the same byte for byte. Line ends, spaces and the encoding all count`;
  return { ...verdict, hint };
}
