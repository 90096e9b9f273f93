/** What commands share that give a device a group, a key or a list. */

import type {
  Identity,
  ProvisionOptions,
  ProvisionOutcome,
  StoredList,
} from "@anonattest/device-sim";
import { AnonattestError, createCa, curveOf, inspectFile, type Member } from "@anonattest/sdk/epid";
import { Failure, inapplicable } from "../failure.js";
import { loadDaa } from "../schemes/daa.js";
import type { Connection } from "./connection.js";

export interface Published {
  ca: Uint8Array;
  group: Uint8Array;
  sigRl?: Uint8Array | undefined;
}

/** A device takes only signed files. This authenticates nothing: it is for a throwaway device. */
export async function signWithThrowawayCa({
  group,
  sigRl,
}: Omit<Published, "ca">): Promise<Published> {
  const ca = await createCa({ curve: curveOf(group) });
  try {
    return {
      ca: ca.certificate,
      group: ca.sign("group", group),
      sigRl: sigRl && ca.sign("sigRl", sigRl),
    };
  } finally {
    ca.wipe();
  }
}

/**
 * `member` holds the same key. Its precomputation spares the device four pairings, but gives way to
 * basenames that need its room in the request.
 */
export async function provisionKey(
  { device, step }: Connection,
  options: ProvisionOptions,
  member: Member | undefined,
) {
  const precomputation = member?.exportPrecomputation();
  try {
    const [outcome] = await step("provisioning", () =>
      device.provision({ ...options, precomputation }).catch((error) => {
        if (error.code !== "too-large") throw error;
        return device.provision(options);
      }),
    );
    return outcome;
  } finally {
    precomputation?.fill(0);
  }
}

/**
 * A device keeps its key under the same terms. To erase it there too, this takes a `detour` through
 * other terms, but only once the device has checked the request.
 */
export async function provisionErasing(
  { identity: { state } }: Connection,
  provision: () => Promise<ProvisionOutcome>,
  detour: () => Promise<unknown>,
): Promise<ProvisionOutcome> {
  if (state !== "member" && state !== "joining") return provision();
  const outcome = await provision().catch((error) => {
    if (error.code !== "key-present") throw error;
  });
  if (outcome === "erased") return outcome;
  await detour();
  await provision();
  return "erased";
}

export async function loadList(
  { device, step }: Connection,
  sigRl: Uint8Array,
): Promise<StoredList> {
  const [list] = await step("loading the SigRL", () => device.loadSigRl(sigRl));
  return list;
}

/** A device without a group passes: its own refusal says more. */
function checkGroupId(given: string | undefined, { groupId }: Identity): void {
  if (groupId === undefined || groupId === given) return;
  throw new AnonattestError("key-other-group", {
    input: "group",
    explanation: `this is group ${given}, but the device's is ${groupId}`,
    hint: "use the group file that the device was provisioned with",
  });
}

export async function checkSameGroup(group: Uint8Array, identity: Identity): Promise<void> {
  checkGroupId((await inspectFile(group)).groupId, identity);
}

export async function checkDaaDevice(group: Uint8Array, identity: Identity): Promise<void> {
  checkGroupId((await (await loadDaa()).createVerifier({ group })).groupId, identity);
  if (identity.daa) return;
  const hint = "run anonattest device provision first";
  throw new Failure("refused", "the device has no group of ECC-DAA", hint);
}

export const isSignerAlone = ({ scheme }: Identity) => scheme.startsWith("daa-signer-");

/** Refuses the first of these flags that has a value. */
export function refuseForEpid(flags: Record<string, unknown>): void {
  const given = Object.keys(flags).find((flag) => flags[flag] !== undefined);
  if (given) throw inapplicable(given, "it is for a group of ECC-DAA", "leave it out");
}
