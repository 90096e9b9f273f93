/** One face for the verifiers of both schemes. */

import type { ListKind, SchemeName } from "@anonattest/api";
import { createVerifier, type Link, type Verdict } from "@anonattest/sdk/epid";

export type Settings = { [Name in ListKind | "ca" | "basename"]?: Uint8Array | undefined } & {
  group: Uint8Array;
  raw: boolean;
  listsFirst?: boolean;
};

export interface Signed {
  signature: Uint8Array;
  message: Uint8Array;
  nonce?: Uint8Array | undefined;
}

export interface Verifier {
  verify(signed: Signed): Verdict;
  link(first: Signed, second: Signed): Link;
}

export async function openVerifier(scheme: SchemeName, settings: Settings): Promise<Verifier> {
  const { raw, listsFirst, ...shared } = settings;
  if (scheme === "epid") {
    const epid = await createVerifier({ ...shared, listsFirst });
    return {
      verify: (signed) => epid.verify(signed.signature, signed.message),
      link: epid.link.bind(epid),
    };
  }
  // A SigRL or GroupRL is passed on: the SDK refuses it, and says why.
  const daa = await (await import("@anonattest/sdk/daa")).createVerifier({ ...shared, raw });
  return {
    verify: (signed) => daa.verify(signed.signature, signed.message, { nonce: signed.nonce }),
    link: daa.link.bind(daa),
  };
}
