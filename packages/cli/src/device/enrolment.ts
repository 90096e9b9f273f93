/** What commands share that give a device a group, a key or a list. */

import type { Identity, ProvisionOptions, StoredList } from "@anonattest/device-sim";
import { AnonattestError, createCa, inspectFile, type Member } from "@anonattest/sdk/epid";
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
  const ca = await createCa();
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

export async function loadList(
  { device, step }: Connection,
  sigRl: Uint8Array,
): Promise<StoredList> {
  const [list] = await step("loading the SigRL", () => device.loadSigRl(sigRl));
  return list;
}

/** A device without a group passes: its own refusal says more. */
export async function checkSameGroup(group: Uint8Array, { groupId }: Identity): Promise<void> {
  const given = (await inspectFile(group)).groupId;
  if (groupId === undefined || groupId === given) return;
  throw new AnonattestError("key-other-group", {
    input: "group",
    explanation: `this is group ${given}, but the device's is ${groupId}`,
    hint: "use the group file that the device was provisioned with",
  });
}
