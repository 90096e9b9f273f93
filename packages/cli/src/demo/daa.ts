import type { Curve } from "@anonattest/sdk/daa";
import { daaScheme, loadDaa } from "../schemes/daa.js";
import type { Authority } from "./authority.js";

const BASENAME = "shop.example";

export async function createDaaAuthority(curve?: Curve): Promise<Authority> {
  const sdk = await loadDaa();
  const admitted = new Set<string>();
  const ca = await sdk.createCa({ curve });
  const issuer = await sdk.createIssuer({
    curve,
    admit: ({ fingerprint }) => admitted.has(fingerprint),
  });
  const anchors = { ca: ca.certificate, group: ca.sign("group", issuer.group) };
  const privRl = await sdk.createRevocationList({ kind: "privRl", ...anchors });
  const verifierRl = await sdk.createRevocationList({
    kind: "verifierRl",
    basename: BASENAME,
    ...anchors,
  });
  return {
    scheme: daaScheme(sdk),
    groupId: issuer.groupId,
    outcomeWidth: 18,
    lastStep: {
      heading: `Under the basename ${BASENAME}, the doorbell's pseudonym goes on the VerifierRL.`,
      basename: BASENAME,
    },
    async enrol() {
      const signer = await sdk.createSoftwareSigner({ curve, issuerName: issuer.groupId });
      try {
        const host = await sdk.createHost({ ...anchors, signer });
        admitted.add((await sdk.endorsementKeyOf(await host.hello())).fingerprint);
        await host.join(issuer);
        return signer.exportKey();
      } finally {
        signer.wipe();
      }
    },
    revokeKey: (key) => privRl.add({ key }),
    revokeSigner: (signature) => verifierRl.add({ signature }),
    publish: () => ({
      ...anchors,
      privRl: ca.signList(privRl),
      ...(verifierRl.count > 0 && { verifierRl: ca.signList(verifierRl) }),
    }),
    exportKey: () => issuer.exportKey(),
    wipe() {
      ca.wipe();
      issuer.wipe();
    },
  };
}
