/** The SDK for workers. Each scheme's code is fetched when it is first needed. */

import type { ListKind, SchemeName } from "@anonattest/api";
import type { Link, Verdict } from "@anonattest/sdk/epid";

export const loadEpid = () => import("@anonattest/sdk/epid");
export const loadDaa = () => import("@anonattest/sdk/daa");
export const loadScheme = (scheme: SchemeName) => (scheme === "daa" ? loadDaa() : loadEpid());

export type Settings = { [Name in ListKind | "ca" | "basename"]?: Uint8Array | undefined } & {
  group: Uint8Array;
  /** Only for ECC-DAA. */
  raw?: boolean | undefined;
  /** Only for EPID. */
  listsFirst?: boolean;
};

export interface Signed {
  signature: Uint8Array;
  message: Uint8Array;
  nonce?: Uint8Array | undefined;
}

/** One face for the verifiers of both schemes. */
interface Verifier {
  verify(signed: Signed): Verdict;
  link(first: Signed, second: Signed): Link;
}

export async function openVerifier(scheme: SchemeName, settings: Settings): Promise<Verifier> {
  const { raw, listsFirst, ...shared } = settings;
  if (scheme === "epid") {
    const epid = await (await loadEpid()).createVerifier({ ...shared, listsFirst });
    return {
      verify: ({ signature, message }) => epid.verify(signature, message),
      link: epid.link.bind(epid),
    };
  }
  // A SigRL or GroupRL is passed on: the SDK refuses it, and says why.
  const daa = await (await loadDaa()).createVerifier({ ...shared, raw });
  return {
    verify: ({ signature, message, nonce }) => daa.verify(signature, message, { nonce }),
    link: daa.link.bind(daa),
  };
}
