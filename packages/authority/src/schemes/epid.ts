import { concatBytes } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { badRequest } from "../errors.js";
import { type Scheme, withWiped } from "./scheme.js";

const onlyDaa = (input: string) =>
  badRequest(input, `${input} is for DAA, and this group is EPID's`, "leave it out");

export const EPID: Scheme = {
  signedLists: ["privRl", "sigRl", "groupRl"],
  issuerLists: ["privRl", "sigRl", "groupRl"],

  createGroup: (key, hash) =>
    withWiped(epid.createIssuer({ hash }), async (issuer) => ({
      id: issuer.groupId,
      publicKey: await withWiped(epid.createCa({ key }), (ca) => ca.sign("group", issuer.group)),
      issuerKey: issuer.exportKey(),
    })),

  async check(files, newer = {}) {
    const verifier = await epid.createVerifier(files);
    verifier.update(newer);
    return { id: verifier.groupId, hash: (await epid.inspectFile(files.group)).hash as string };
  },

  openList: (kind, { group, ca, basename }, file) =>
    epid.createRevocationList({ kind, group, ca, basename, ...(file && { file }) }),

  signList: (list, key) =>
    withWiped(epid.createCa({ key }), (ca) => ca.sign(list.kind as epid.FileType, list.toBytes())),

  /** The list itself checks the key. */
  async checkKey(_, key, credential) {
    if (credential) throw onlyDaa("credential");
    return { key };
  },

  /** A SigRL's entry is two points, and that list checks them. */
  async checkPseudonym({ group, ca }, pseudonym) {
    const list = await epid.createRevocationList({ kind: "sigRl", group, ca });
    try {
      list.add({ entry: concatBytes(pseudonym, pseudonym) });
    } catch (error) {
      if (Object(error).reason !== "list-entry") throw error;
      const detail = "the pseudonym is not a point on the curve, so no device has it";
      throw badRequest("pseudonym", detail, "copy it again from the verdict");
    }
  },

  async verify(files, { signature, message, nonce }) {
    if (nonce) throw onlyDaa("nonce");
    return (await epid.createVerifier(files)).verify(signature, message);
  },

  shorten: epid.withoutProofs,

  async createPool(files, size) {
    const pool = await epid.createVerifierPool({ ...files, ...size });
    return {
      verify: ({ signature, message }) => pool.verify(signature, message),
      update: (lists) => pool.update(lists),
      close: () => pool.close(),
    };
  },

  async issueKeys(files, { count, split, compressed }) {
    if (split && compressed) {
      throw badRequest("compressed", "a split key has no compressed form", "ask for one of them");
    }
    return withWiped(epid.createIssuer(files), (issuer) =>
      Array.from({ length: count }, () => issuer.issueKey({ split, compressed })),
    );
  },

  issueCredential: ({ group, ca, key }, request, nonce) =>
    withWiped(epid.createIssuer({ group, ca, key }), (issuer) =>
      issuer.issueCredential(request, nonce),
    ),
};
