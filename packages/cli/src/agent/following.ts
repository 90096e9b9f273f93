import { toJson } from "@anonattest/api";
import { LIST_KINDS, LIST_NAMES } from "@anonattest/api/basics";
import { createClient, createFollower, type Follower, type StateStore } from "@anonattest/client";
import { AnonattestError } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { withStateFile } from "../files/state-file.js";
import { bytesFact } from "../operator/wording.js";
import { showJson, showText } from "../terminal/escaping.js";
import { untilInterrupted } from "../terminal/interruption.js";
import { type Fact, factLines, printAside, printLines } from "../terminal/printing.js";
import { restate } from "./failures.js";
import { requireServer, type ServerFlags } from "./flags.js";
import { ListFolder } from "./list-folder.js";

export interface FollowFlags extends ServerFlags {
  ca: FileArgument;
  out: FileArgument;
  groupId?: string;
  every?: number;
  allowMissingLists?: boolean;
}

const STATE_FILE = { hint: "name another folder", maxBytes: 512 * 1024 * 1024 };

function printState({ snapshot }: Follower, changed: boolean, json: boolean | undefined): void {
  if (!snapshot) return;
  const { name, id, scheme, curve, status, basename, versions } = snapshot;
  const lines = factLines([
    ["group", name],
    ["status", status === "disabled" ? "disabled, so pubkey.bin is removed" : status],
    bytesFact("basename", basename),
    ...LIST_KINDS.map((kind): Fact => [`${LIST_NAMES[kind]} version`, versions[kind]]),
  ]);
  const data = { name, id, scheme, curve, status, basename, versions, changed };
  printLines(json ? [showJson(toJson(data))] : lines.map(showText));
}

function describeAge({ ageSeconds }: Follower): string {
  if (!Number.isFinite(ageSeconds)) return "there are no lists yet";
  return `the lists were last confirmed ${Math.round(ageSeconds)} s ago`;
}

/** Prints the first state, each change, and the first after a failure. */
function keepFollowing(
  follower: Follower,
  everySeconds: number,
  json: boolean | undefined,
  explain: (error: unknown) => unknown,
): Promise<void> {
  let isShown = false;
  return untilInterrupted((signal) =>
    follower.follow({
      everySeconds,
      signal,
      onRefresh(outcome) {
        if ("changed" in outcome) {
          if (outcome.changed || !isShown) printState(follower, outcome.changed, json);
          isShown = true;
          return;
        }
        const error = explain(outcome.error);
        if (!(error instanceof Failure || error instanceof AnonattestError)) throw error;
        printAside("warning", `${error.message}; ${describeAge(follower)}`);
        isShown = false;
      },
    }),
  );
}

export async function runFollow(name: string, flags: FollowFlags, inputs: Inputs): Promise<number> {
  const { groupId, allowMissingLists, every, json } = flags;
  const client = createClient({ url: requireServer(flags) });
  const ca = inputs.read("ca", flags.ca);
  inputs.requireDecoded(flags.ca);
  const folder = new ListFolder(flags.out);
  const explain = (error: unknown) => restate(error, folder.stateFile, inputs);

  async function follow(file: StateStore): Promise<void> {
    // The files follow the saved state, so that a restart never finds itself behind them.
    const publish = async () => follower.snapshot && folder.publish(follower.snapshot);
    const save = async (state: Uint8Array) => {
      await file.save(state);
      await publish();
    };
    const store = { load: file.load, save };
    const follower: Follower = await createFollower({
      client,
      name,
      ca,
      groupId,
      store,
      allowMissingLists,
    });
    await publish();
    if (every !== undefined) return keepFollowing(follower, every, json, explain);
    const changed = await follower.refresh().catch((error) => {
      if (follower.snapshot) printAside("note", describeAge(follower));
      throw error;
    });
    printState(follower, changed, json);
  }

  await withStateFile(folder.stateFile, STATE_FILE, inputs, follow).catch((error) => {
    throw explain(error);
  });
  return 0;
}
