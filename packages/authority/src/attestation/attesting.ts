/** A challenge, its answer, and the token for the relying party. */

import {
  API_LIMITS,
  ApiError,
  CHALLENGE_RANDOM_BYTES,
  challengeMessage,
  digestOf,
  fromHex,
  signedForm,
} from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import type { Handler } from "../context.js";
import { type GroupState, requireEnabled } from "../groups/state.js";
import { isoTime, newId, randomBytes, timeOfId } from "../ids.js";

const NO_PAYLOAD = new Uint8Array(0);
const NEW_CHALLENGE = "get a new challenge, and sign that";

const spent = () =>
  new ApiError("challenge-spent", "the challenge has been used, or is void", NEW_CHALLENGE);

const unknown = (name: string) =>
  new ApiError("not-found", `this is not a challenge of the group ${name}`, NEW_CHALLENGE);

export const createChallenge: Handler<"createChallenge"> = async (context, input) => {
  const { name, audience, nonce } = input;
  const { row, lists } = requireEnabled(await context.catalog.get(name));
  const expiresAt = Date.now() + 1000 * context.settings.challengeSeconds;
  const id = newId(expiresAt);
  const random = randomBytes(CHALLENGE_RANDOM_BYTES);
  const message = challengeMessage({ groupId: row.id, audience, nonce }, random);
  const terms = { audience: audience ?? null, nonce: nonce ?? null };
  await context.ledger.issue({ id, group_id: row.id, message, ...terms });
  return {
    id,
    message,
    sigRl: lists.sigRl?.file,
    basename: row.basename ?? undefined,
    expiresAt: isoTime(expiresAt),
  };
};

/** A bare DAA list has no version but the one that the store gave it. */
function versionsChecked({ checkedLists, bareLists = [] }: Verdict, { lists }: GroupState) {
  const versions = { ...checkedLists };
  for (const kind of bareLists) versions[kind] = lists[kind]?.version ?? 0;
  return versions;
}

/** The pseudonym is a part of the signature, and the same in every group that certifies its key. */
const subjectOf = ({ row }: GroupState, pseudonym: string) => digestOf(fromHex(row.id + pseudonym));

/** The signature is checked before any list, so every other status has found it sound. */
const isByMember = ({ status }: Verdict) => status !== "invalid" && status !== "malformed";

/** The challenge is spent last, so a replica that is overloaded or killed before that loses nothing. */
export const attest: Handler<"attest"> = async (context, input) => {
  const { store, catalog, ledger, pools, jwtSigner, settings } = context;
  const { name, challenge: challengeId, signature, payload = NO_PAYLOAD } = input;
  const expiresAt = timeOfId(challengeId);
  const [stamp, challenge] = await Promise.all([
    store.stamp(),
    expiresAt === undefined ? undefined : ledger.find(challengeId),
  ]);
  const state = requireEnabled(await catalog.get(name, stamp));
  const { row } = state;
  if (expiresAt === undefined) throw unknown(name);
  if (expiresAt <= Date.now()) {
    throw new ApiError("challenge-expired", "the challenge has expired", NEW_CHALLENGE);
  }
  if (!challenge) throw spent();
  if (challenge.group_id !== row.id) throw unknown(name);

  const { message, audience, nonce } = challenge;
  const verdict = await pools.verify(state, {
    signature,
    ...signedForm(row.scheme, message, payload),
  });
  const { status, reason, pseudonym } = verdict;
  const now = Date.now();
  const id = newId(now);
  const subject = pseudonym === undefined ? null : subjectOf(state, pseudonym);
  const checkedLists = versionsChecked(verdict, state);
  const claims = {
    jti: id,
    aud: audience ?? undefined,
    nonce: nonce ?? undefined,
    sub: subject ?? undefined,
    group: name,
    group_id: row.id,
    payload_sha256: digestOf(payload),
    lists: checkedLists,
  };
  const token = status === "valid" ? await jwtSigner.sign(claims, now, stamp) : undefined;

  const expires_at = now + 1000 * settings.retentionSeconds;
  const isSound = isByMember(verdict);
  const record = {
    id,
    group_id: row.id,
    status,
    reason,
    subject,
    expires_at,
    audience: isSound ? audience : null,
    signature: isSound ? state.scheme.shorten(signature) : null,
    message: isSound ? message : null,
    payload: isSound && payload.length <= API_LIMITS.keptPayload ? payload : null,
  };
  const counted = { group_id: row.id, status, at: now };
  if (!(await ledger.spend(challengeId, counted, expires_at > now ? record : undefined)))
    throw spent();
  context.observer?.onVerdict(name, status);
  return { ...verdict, id, checkedLists, token };
};
