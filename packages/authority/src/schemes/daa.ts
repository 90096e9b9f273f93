import * as daa from "@anonattest/sdk/daa";
import { badRequest } from "../errors.js";
import { type Scheme, withWiped } from "./scheme.js";

const HASH = "sha256";

const onlyEpid = (input: string) =>
  badRequest(input, `${input} is for EPID, and this group is DAA's`, "leave it out");

export const DAA: Scheme = {
  signedLists: ["privRl", "verifierRl"],
  issuerLists: ["privRl"],

  async createGroup(key, curve, hash = HASH) {
    if (hash !== HASH) throw badRequest("hash", `DAA has only ${HASH}`, "leave the hash out");
    return withWiped(daa.createIssuer({ curve }), async (issuer) => ({
      id: issuer.groupId,
      publicKey: await withWiped(daa.createCa({ key, curve }), (ca) =>
        ca.sign("group", issuer.group),
      ),
      issuerKey: issuer.exportKey(),
    }));
  },

  async check(files, newer = {}) {
    const verifier = await daa.createVerifier(files);
    verifier.update(newer);
    return { id: verifier.groupId, curve: verifier.curve, hash: HASH };
  },

  openList: (kind, { group, ca, basename }, file) =>
    daa.createRevocationList({
      kind: kind as daa.DaaListKind,
      group,
      ca,
      basename,
      ...(file && { file, trustEntries: true }),
    }),

  signList: (list, key) =>
    withWiped(daa.createCa({ key, curve: list.curve }), (ca) =>
      ca.signList(list as daa.RevocationList),
    ),

  /** A list takes any 32 bytes as a bare key, so the key must first load as a member's. */
  checkKey: (files, key, credential) =>
    withWiped(daa.createMember({ ...files, key, credential }), () => ({ key })),

  async verify(files, { signature, message, nonce, raw }) {
    if (raw && nonce) throw badRequest("nonce", "a raw message has no nonce", "give one of them");
    return (await daa.createVerifier({ ...files, raw })).verify(signature, message, { nonce });
  },

  shorten: (signature) => signature,

  async createPool(files, size) {
    const pool = await daa.createVerifierPool({ ...files, ...size });
    return {
      verify: ({ signature, message, nonce }) => pool.verify(signature, message, { nonce }),
      update: (lists) => pool.update(lists),
      close: () => pool.close(),
    };
  },

  async issueKeys(files, { count, split, compressed }) {
    if (split || compressed) throw onlyEpid(split ? "split" : "compressed");
    return withWiped(daa.createIssuer(files), (issuer) =>
      Array.from({ length: count }, () => issuer.issueKey()),
    );
  },

  issueCredential: ({ group, ca, key, privRl }, request, text) =>
    withWiped(daa.createIssuer({ group, ca, key, privRl }), (issuer) =>
      issuer.issueForRequest(request, text),
    ),
};
