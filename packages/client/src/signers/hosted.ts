/** A DAA key in a secure signer, with this process as its host. It saves the host's state. */

import type { Curve } from "@anonattest/api";
import type { SecureSigner } from "@anonattest/sdk/daa";
import { ClientError } from "../errors.js";
import { loadDaa } from "../schemes.js";
import type { Signer, SignerContext } from "./signer.js";

/**
 * A signer for a TPM, or for any other `SecureSigner` of ECC-DAA. `open` is called once for each
 * group, with its id and curve. As the issuer's name, the id keeps two groups from linking pseudonyms.
 *
 * @example
 * const signer = hostedSigner((issuerName) => createTpmSigner({ tpm: "/dev/tpmrm0", issuerName }));
 */
export function hostedSigner(
  open: (groupId: string, curve: Curve) => SecureSigner | Promise<SecureSigner>,
): Signer {
  const opened = new Map<string, SecureSigner>();

  async function hostOf(context: SignerContext) {
    const { scheme, curve = "fp256bn", group, groupId, ca, saved: state } = context;
    if (scheme !== "daa") {
      const cause = "the group is of EPID, but a TPM or secure signer needs ECC-DAA";
      throw new ClientError("unsupported", cause, "use a group of ECC-DAA, or another signer");
    }
    const signer = opened.get(groupId) ?? (await open(groupId, curve));
    opened.set(groupId, signer);
    return (await loadDaa()).createHost({ group, ca, signer, state });
  }

  return {
    kind: "hosted",
    begin: async (context) => ({ kind: "hello", message: await (await hostOf(context)).hello() }),
    respond: async (context, challenge) => (await hostOf(context)).respond(challenge),
    async finish(context, credential) {
      const host = await hostOf(context);
      await host.accept(credential);
      return host.exportState();
    },
    async load(context) {
      const host = await hostOf(context);
      return { sign: ({ message, nonce, basename }) => host.sign(message, { nonce, basename }) };
    },
  };
}
