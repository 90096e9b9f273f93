import { areEqual, OPERATIONS, type Snapshot } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import * as z from "zod";
import { type BytesOrText, checkOptions, checkRange, fileOf } from "../arguments.js";
import type { Client } from "../client.js";
import { ClientError } from "../errors.js";
import { loadState, type StateStore, type StoredFormat, saveState } from "../stored.js";
import { MAX_TIMER_SECONDS, pause, Turns } from "../waiting.js";
import {
  checkComplete,
  checkFollows,
  type GroupVerifier,
  hasChanged,
  loadVerifier,
} from "./lists.js";

export interface FollowerOptions {
  client: Client;
  /** The group's name at the authority. */
  name: string;
  /** cacert.bin, from a source that you trust. */
  ca: Uint8Array;
  /** In hex. Without it, the first of that CA's groups that the server sends is pinned. */
  groupId?: string | undefined;
  /** Without one, a restart forgets the lists, and how new they were. */
  store?: StateStore | undefined;
  /** For an imported group that lacks some of its scheme's lists. One that was seen must stay. */
  allowMissingLists?: boolean | undefined;
}

export interface FollowOptions {
  everySeconds: number;
  /** Ends it. */
  signal: AbortSignal;
  /** Called after each refresh, with what it gave or threw. */
  onRefresh?: ((outcome: { changed: boolean } | { error: unknown }) => void) | undefined;
}

export type FollowerVerdict = Omit<Verdict, "reason"> & {
  reason: Verdict["reason"] | "group-disabled";
};

/** Verifies without the server, against the last lists that held. */
export interface Follower {
  /** The group and the lists in force. Do not change it. */
  readonly snapshot: Snapshot | undefined;
  /** Since the server last confirmed them. Infinity until it has. */
  readonly ageSeconds: number;
  /** Asks the server once, and tells whether anything changed. A refused snapshot changes nothing. */
  refresh(options?: { signal?: AbortSignal | undefined }): Promise<boolean>;
  /** Refreshes now, and then at intervals whatever fails, until the signal aborts. */
  follow(options: FollowOptions): Promise<void>;
  /** With no lists yet, or in a disabled group, every signature is "untrusted". */
  verify(
    signature: Uint8Array,
    message: BytesOrText,
    options?: { nonce?: BytesOrText | undefined },
  ): FollowerVerdict;
}

interface FollowerState {
  confirmedAt: string;
  snapshot: Snapshot;
}

const FORMAT: StoredFormat<FollowerState> = {
  format: "anonattest-follower",
  version: 1,
  title: "a follower's state",
  fields: z.object({ confirmedAt: z.iso.datetime(), snapshot: OPERATIONS.getSnapshot.output }),
};

/** The longest string that engines hold is a little more. */
const LIMITS = { maxReplyBytes: 500 * 1024 * 1024, timeoutSeconds: 300 };
/** Nothing signs an ETag, so one that came from a liar must not be believed for ever. */
const TAG_LIFETIME_MS = 3_600_000;
/** Long lists are not rewritten at each poll. After a restart they then seem older, never newer. */
const RESAVE_MS = 600_000;

function untrusted(reason: FollowerVerdict["reason"], explanation: string, hint: string) {
  const verdict = { status: "untrusted", reason, explanation, hint } as const;
  return { ...verdict, authenticated: true, checkedLists: {} };
}

/**
 * Loads what the store holds, and does not ask the server: call `refresh` or `follow`.
 *
 * @example
 * const follower = await createFollower({ client, name: "sensors", ca });
 * await follower.refresh();
 * if (follower.ageSeconds > 600 || follower.verify(signature, message).status !== "valid") deny();
 */
export async function createFollower(options: FollowerOptions): Promise<Follower> {
  checkOptions(options, "createFollower", [
    "client",
    "name",
    "ca",
    "groupId",
    "store",
    "allowMissingLists",
  ]);
  const { client, name, groupId, store } = options;
  const ca = fileOf(options.ca, "ca");
  const turns = new Turns();
  let held: (FollowerState & { verifier: GroupVerifier }) | undefined;
  let tagged: { reply: Snapshot; until: number } | undefined;
  let hasNews = false;
  let savedAt = 0;

  /** Puts the snapshot in force, with the fields that nothing signs set from those that are. */
  async function accept(next: Snapshot, confirmedAt: string): Promise<void> {
    if (!next.ca || !areEqual(next.ca, ca)) {
      const hint = "check the server's URL, and the CA that you gave";
      throw new ClientError("ca-mismatch", "the group's CA is not the pinned one", hint);
    }
    if (held) checkFollows(next, held.snapshot);
    else if (options.allowMissingLists !== true) checkComplete(next);
    held?.verifier.update(next);
    const verifier = held?.verifier ?? (await loadVerifier(next, ca));
    if (groupId !== undefined && verifier.groupId !== groupId.toLowerCase()) {
      const cause = `the group has the id ${verifier.groupId}, which is not the pinned one`;
      throw new ClientError("group-mismatch", cause, "check the group's name and id");
    }
    const { groupId: id, curve } = verifier;
    const snapshot = { ...next, name, id, curve, versions: verifier.versions() };
    held = { confirmedAt, snapshot, verifier };
  }

  async function refreshNow(signal: AbortSignal | undefined): Promise<boolean> {
    const asked = new Date();
    const known = tagged && asked.getTime() < tagged.until ? tagged.reply : undefined;
    const reply = await client.getSnapshot({ name }, { ...LIMITS, signal, known });
    const changes = reply !== known && hasChanged(reply, held?.snapshot);
    const confirmedAt = asked.toISOString();
    if (held && reply === known) {
      held.confirmedAt = confirmedAt;
    } else {
      await accept(reply, confirmedAt);
      tagged = { reply, until: asked.getTime() + TAG_LIFETIME_MS };
    }
    // A revocation holds from now, also if saving fails. The next refresh then saves and tells it.
    hasNews ||= changes;
    if (store && held && (hasNews || Math.abs(asked.getTime() - savedAt) >= RESAVE_MS)) {
      await saveState(store, FORMAT, { confirmedAt, snapshot: held.snapshot });
      savedAt = asked.getTime();
    }
    const changed = hasNews;
    hasNews = false;
    return changed;
  }

  const refresh: Follower["refresh"] = ({ signal } = {}) => turns.take(() => refreshNow(signal));

  const stored = store && (await loadState(store, FORMAT));
  if (stored && stored.snapshot.name !== name) {
    const cause = `this state follows the group ${stored.snapshot.name}`;
    throw new ClientError("other-terms", cause, "keep each group in a place of its own");
  }
  if (stored) await accept(stored.snapshot, stored.confirmedAt);

  return {
    get snapshot() {
      return held?.snapshot;
    },

    get ageSeconds() {
      if (!held) return Number.POSITIVE_INFINITY;
      // A clock that was set back must not make old lists look new.
      return Math.abs(Date.now() - Date.parse(held.confirmedAt)) / 1000;
    },

    refresh,

    async follow({ everySeconds, signal, onRefresh }) {
      checkRange(everySeconds, "everySeconds", 0.001, MAX_TIMER_SECONDS);
      while (!signal.aborted) {
        const outcome = await refresh({ signal }).then(
          (changed) => ({ changed }),
          (error: unknown) => ({ error }),
        );
        if ("changed" in outcome || !signal.aborted) onRefresh?.(outcome);
        await pause(everySeconds, signal);
      }
    },

    verify(signature, message, given = {}) {
      checkOptions(given, "verify", ["nonce"]);
      if (!held) {
        return untrusted("unknown-group", "the follower has no lists yet", "refresh it first");
      }
      const { status } = held.snapshot;
      if (status === "disabled" || status === "held") {
        return untrusted("group-disabled", `the group is ${status}`, "ask its operator why");
      }
      return held.verifier.verify(signature, message, given.nonce);
    },
  };
}
