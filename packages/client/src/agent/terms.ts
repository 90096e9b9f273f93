/** What an agent pins when it enrols: the CA, the group and the basenames that it allows. */

import { areEqual, digestOf, type SchemeName, toHex } from "@anonattest/api";
import { type BytesOrText, bytesOf, fileOf } from "../arguments.js";
import type { Client } from "../client.js";
import { ClientError } from "../errors.js";
import { patiently } from "../retrying.js";
import { loadEpid, loadScheme } from "../schemes.js";
import type { AgentState } from "./state.js";

export interface TermsOptions {
  /** The group's name at the authority. */
  name: string;
  /** pubkey.bin, with `ca`. Without it, the server's is pinned. */
  group?: Uint8Array | undefined;
  /** cacert.bin. Without it or its fingerprint, the server's is pinned. */
  ca?: Uint8Array | undefined;
  /** The SHA-256 of cacert.bin, in hex. */
  caFingerprint?: string | undefined;
  /** Those that it may sign under. Each is a tracking id, so by default there is none. */
  basenames?: readonly BytesOrText[] | undefined;
  signal?: AbortSignal | undefined;
}

export const TERMS_OPTIONS = [
  "name",
  "group",
  "ca",
  "caFingerprint",
  "basenames",
  "signal",
] as const;

export type Terms = Pick<
  AgentState,
  "name" | "scheme" | "curve" | "group" | "groupId" | "ca" | "basenames"
>;

interface Offer {
  readonly scheme: SchemeName;
  readonly publicKey: Uint8Array;
  readonly ca?: Uint8Array | undefined;
  readonly basename?: Uint8Array | undefined;
}

export function basenamesOf(basenames: readonly BytesOrText[]): Uint8Array[] {
  if (!Array.isArray(basenames)) throw new TypeError("basenames must be an array");
  return basenames.map((basename) => bytesOf(basename, "a basename"));
}

export function checkBasename(basename: Uint8Array | undefined, allowed: readonly Uint8Array[]) {
  if (basename === undefined || allowed.some((name) => areEqual(name, basename))) return;
  const shown = JSON.stringify(new TextDecoder().decode(basename.subarray(0, 256)));
  const cause = `the server asks for signatures under the basename ${shown}, which would let it link them`;
  throw new ClientError("basename-denied", cause, "if you accept that, allow this basename");
}

function checkCa(ca: Uint8Array, fingerprint: string | undefined): void {
  if (fingerprint === undefined) return;
  if (digestOf(ca) === fingerprint.replace(/[\s:]/g, "").toLowerCase()) return;
  const cause = `the group's CA has the fingerprint ${digestOf(ca)}, which is not the pinned one`;
  throw new ClientError("ca-mismatch", cause, "check the server's URL, and the CA that you gave");
}

function checkGroup(offered: Uint8Array, pinned: Uint8Array | undefined): void {
  if (pinned === undefined || areEqual(offered, pinned)) return;
  const hint = "check the server's URL and the group's name; another group needs a new state";
  throw new ClientError("group-mismatch", "the group's key is not the pinned one", hint);
}

function checkSameEnrolment(name: string, basenames: Uint8Array[], state: AgentState): void {
  const spell = (names: Uint8Array[]) => JSON.stringify([...new Set(names.map(toHex))].sort());
  if (name === state.name && spell(basenames) === spell(state.basenames)) return;
  const what = name === state.name ? "other basenames" : `the group ${state.name}`;
  const hint = "give what was given then, or begin afresh in a new state";
  throw new ClientError("other-terms", `this state was begun with ${what}`, hint);
}

async function offerOf(options: TermsOptions, client: Client | undefined): Promise<Offer> {
  const { name, group, ca, signal } = options;
  if (client) return patiently((limits) => client.getGroupKey({ name }, limits), signal);
  if (!group || !ca) throw new TypeError("an agent without a client needs group and ca");
  const scheme = (await loadEpid()).schemeOfGroup(group) === "daa" ? "daa" : "epid";
  return { scheme, publicKey: fileOf(group, "group"), ca: fileOf(ca, "ca") };
}

/** The terms that the server or the files offer, if they agree with the options and the state. */
export async function settleTerms(
  options: TermsOptions,
  client: Client | undefined,
  state: AgentState | undefined,
): Promise<Terms> {
  const { name } = options;
  if (typeof name !== "string" || name === "") throw new TypeError("name must be the group's name");
  const basenames = basenamesOf(options.basenames ?? state?.basenames ?? []);
  if (state) checkSameEnrolment(name, basenames, state);

  const { scheme, publicKey: group, ca, basename } = await offerOf(options, client);
  if (!ca) {
    const cause = "the group has no CA, so anyone could write its lists";
    throw new ClientError("ca-missing", cause, "have its operator import it with its CA");
  }
  checkCa(ca, options.caFingerprint);
  if (options.ca !== undefined) checkCa(ca, digestOf(fileOf(options.ca, "ca")));
  if (options.group !== undefined) checkGroup(group, fileOf(options.group, "group"));
  checkCa(ca, state && digestOf(state.ca));
  checkGroup(group, state?.group);
  const { groupId, curve } = await (await loadScheme(scheme)).createVerifier({ group, ca });
  checkBasename(basename, basenames);
  return { name, scheme, curve, groupId, group, ca, basenames };
}
