// A new group of each scheme on each curve, under the vectors' CA.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { listOf } from "../../../tests/support/lists.ts";
import { ca, vector } from "../../../tests/support/vectors.ts";

export const basename = "example.org";
export const message = "temperature=21.5";

const caKey = vector("ca-secret.bin");

async function epidGroupOn(curve) {
  const authority = await epid.createCa({ key: caKey, curve });
  const issuer = await epid.createIssuer({ curve });
  const group = authority.sign("group", issuer.group);
  const key = issuer.issueKey();
  const member = await epid.createMember({ group, key });
  const stranger = await epid.createMember({ group, key: issuer.issueKey() });
  const terms = { ca, group, basenames: [basename] };
  return {
    authority,
    issuer,
    group,
    member,
    stranger,
    terms,
    factory: { ...terms, key, precomputation: member.exportPrecomputation() },

    /** Signed, with `count` signatures of `signer`. */
    async sigRlOf(version, count, signer = stranger) {
      const items = Array.from({ length: count }, () => ({ signature: signer.sign("abuse") }));
      return authority.sign("sigRl", await listOf({ kind: "sigRl", group }, items, version));
    },

    async join(device) {
      const { nonce, request } = await device.requestJoin(issuer.createNonce());
      await device.finishJoin(issuer.issueCredential(request, nonce));
    },
  };
}

async function daaGroupOn(curve) {
  const authority = await daa.createCa({ key: caKey, curve });
  const issuer = await daa.createIssuer({ curve, admit: () => true });
  const group = authority.sign("group", issuer.group);
  const terms = { group, basenames: [basename] };
  return {
    issuer,
    group,
    whole: { ...terms, ca, issuerName: "Example Issuer" },
    signer: { ...terms, signerOnly: true, issuerName: "Example Issuer" },
    factory: { ...terms, ca, key: issuer.issueKey() },

    /** Returns what then signs: the device, or its host. */
    async enrol(device, options) {
      await device.daa.provision(options);
      const member = options.signerOnly
        ? await daa.createHost({ group, signer: device.daa })
        : device.daa;
      await member.join(issuer);
      return member;
    },
  };
}

export const GROUPS = {};
for (const curve of epid.CURVES) {
  GROUPS[curve] = { epid: await epidGroupOn(curve), daa: await daaGroupOn(curve) };
}
