/** A key in the firmware, on a board or in the simulator. */

import type { Device, Identity } from "@anonattest/device-sim";
import { checkOptions } from "../arguments.js";
import { ClientError } from "../errors.js";
import { hostedSigner } from "./hosted.js";
import { requireNonce } from "./nonce.js";
import type { Signer, SignerContext, SignRequest } from "./signer.js";

export interface DeviceSignerOptions {
  /** DAA: provisions the device as the secure signer alone. The agent then stores the credential. */
  signerOnly?: boolean | undefined;
}

const isSignerAlone = ({ scheme }: Identity) => scheme.startsWith("daa-signer-");

async function identifyIn(device: Device, { groupId }: SignerContext): Promise<Identity> {
  const identity = await device.identify();
  if (identity.groupId === groupId) return identity;
  const cause = `the device has ${identity.groupId ? "another" : "no"} group, so it is not the one that began this enrolment`;
  throw new ClientError("other-signer", cause, "use that device, or enrol this one in a new state");
}

/** It never erases a key: the device refuses instead. */
function provision(device: Device, context: SignerContext, signerOnly: boolean, key?: Uint8Array) {
  const { scheme, group, groupId, ca, basenames } = context;
  if (signerOnly && (scheme === "epid" || key)) {
    const cause = "only a device that joins a group of ECC-DAA can be a signer alone";
    throw new ClientError("unsupported", cause, "enrol it as a whole member");
  }
  if (scheme === "epid") return device.provision({ group, ca, basenames, key });
  const role = signerOnly ? { signerOnly } : { ca };
  const source = key ? { key } : { issuerName: groupId };
  return device.daa.provision({ group, basenames, ...role, ...source });
}

async function signWhole(device: Device, context: SignerContext, request: SignRequest) {
  const { message, nonce, basename, sigRl } = request;
  const identity = await identifyIn(device, context);
  if (context.scheme === "daa") return device.daa.sign(message, { nonce, basename });
  // Sending a list takes time, and may wear the flash.
  if (sigRl && (identity.sigRl?.version !== sigRl.version || identity.refusal)) {
    await device.loadSigRl(sigRl.file);
  }
  return device.sign(message, { basename });
}

/**
 * A signer for a board or the simulator, in either scheme, on its firmware's curve. Enrolling
 * provisions the device, unless it already has terms for the group that will do.
 *
 * @example
 * const signer = deviceSigner(new Device(await createSimulator({ accelerator: "engine" })));
 */
export function deviceSigner(device: Device, options: DeviceSignerOptions = {}): Signer {
  checkOptions(options, "deviceSigner", ["signerOnly"]);
  const { signerOnly = false } = options;
  const hosted = hostedSigner(() => device.daa);
  const needsHost = async (context: SignerContext) =>
    isSignerAlone(await identifyIn(device, context));

  return {
    kind: "device",

    async begin(context, nonce) {
      const epidNonce = context.scheme === "epid" && requireNonce(nonce);
      const identity = await device.identify();
      const isReady =
        identity.groupId === context.groupId &&
        (!signerOnly || isSignerAlone(identity)) &&
        (context.basenames.length === 0 || identity.basenames !== "none");
      if (!isReady) await provision(device, context, signerOnly);
      if (!epidNonce) return { kind: "hello", message: await device.daa.hello() };
      return { kind: "request", message: (await device.requestJoin(epidNonce)).request };
    },

    async respond(context, challenge) {
      await identifyIn(device, context);
      return device.daa.respond({ challenge });
    },

    async finish(context, credential) {
      if (await needsHost(context)) return hosted.finish(context, credential);
      if (context.scheme === "daa") await device.daa.accept({ credential });
      else await device.finishJoin(credential);
      return undefined;
    },

    async adopt(context, key) {
      await provision(device, context, signerOnly, key);
      return undefined;
    },

    async isMember({ groupId }) {
      const identity = await device.identify();
      return (
        identity.groupId === groupId && identity.state === "member" && !isSignerAlone(identity)
      );
    },

    async load(context) {
      if (await needsHost(context)) return hosted.load(context);
      return { sign: async (request) => (await signWhole(device, context, request)).signature };
    },
  };
}
