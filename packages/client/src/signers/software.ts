/** A key in this process. It saves its join's secret, and then its member key file. */

import { loadDaa, loadEpid, loadScheme } from "../schemes.js";
import { requireNonce } from "./nonce.js";
import type { LoadedKey, Signer, SignerContext } from "./signer.js";

async function withJoin<Value>(
  { scheme, group, ca, saved }: SignerContext,
  use: (join: {
    createRequest(nonce: Uint8Array): Uint8Array;
    exportSecret(): Uint8Array;
    finish(credential: Uint8Array): Uint8Array;
  }) => Value,
): Promise<Value> {
  const { createJoin } = await loadScheme(scheme);
  const join = await createJoin({ group, ca, ...(saved && { secret: saved }) });
  try {
    return use(join);
  } finally {
    join.wipe();
  }
}

async function loadKey({ scheme, group, ca }: SignerContext, key: Uint8Array) {
  if (scheme === "daa") {
    const member = await (await loadDaa()).createMember({ group, ca, key });
    return {
      sign: async ({ message, nonce, basename }) => member.sign(message, { nonce, basename }),
      wipe: () => member.wipe(),
    } satisfies LoadedKey;
  }
  const member = await (await loadEpid()).createMember({ group, ca, key });
  return {
    async sign({ message, basename, sigRl }) {
      if (sigRl?.version !== member.listVersions.sigRl) member.update({ sigRl: sigRl?.file });
      return member.sign(message, { basename });
    },
    wipe: () => member.wipe(),
  } satisfies LoadedKey;
}

export const SOFTWARE_SIGNER: Signer = {
  kind: "software",
  begin: (context, nonce) =>
    withJoin(context, (join) => ({
      kind: "request",
      message: join.createRequest(requireNonce(nonce)),
      saved: join.exportSecret(),
    })),
  finish: (context, credential) => withJoin(context, (join) => join.finish(credential)),
  async adopt(context, key) {
    (await loadKey(context, key)).wipe();
    return key.slice();
  },
  load: (context) => loadKey(context, context.saved ?? new Uint8Array()),
};
