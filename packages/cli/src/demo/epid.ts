import {
  type Curve,
  createCa,
  createIssuer,
  createJoin,
  createRevocationList,
} from "@anonattest/sdk/epid";
import { EPID } from "../schemes/epid.js";
import type { Authority } from "./authority.js";

export async function createEpidAuthority(curve?: Curve): Promise<Authority> {
  const ca = await createCa({ curve });
  const issuer = await createIssuer({ curve });
  const anchors = { ca: ca.certificate, group: ca.sign("group", issuer.group) };
  const privRl = await createRevocationList({ kind: "privRl", ...anchors });
  const sigRl = await createRevocationList({ kind: "sigRl", ...anchors });
  const groupRl = await createRevocationList({ kind: "groupRl", curve });
  return {
    scheme: EPID,
    groupId: issuer.groupId,
    outcomeWidth: 12,
    lastStep: {
      heading: "A signature by the doorbell is reported, and the issuer puts it on the SigRL.",
    },
    async enrol() {
      const join = await createJoin(anchors);
      const nonce = issuer.createNonce();
      return join.finish(issuer.issueCredential(join.createRequest(nonce), nonce));
    },
    revokeKey: (key) => privRl.add({ key }),
    revokeSigner: (signature) => sigRl.add({ signature }),
    publish: () => ({
      ...anchors,
      privRl: ca.sign("privRl", privRl.toBytes()),
      sigRl: ca.sign("sigRl", sigRl.toBytes()),
      groupRl: ca.sign("groupRl", groupRl.toBytes()),
    }),
    exportKey: () => issuer.exportKey(),
    wipe() {
      ca.wipe();
      issuer.wipe();
    },
  };
}
