import { CURVE_NAMES, type Curve } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { badRequest } from "../errors.js";
import { type Scheme, withWiped } from "./scheme.js";

const onlyDaa = (input: string) =>
  badRequest(input, `${input} is for DAA, and this group is EPID's`, "leave it out");

/** `lack` is what any other curve lacks, such as "has no split keys". */
function requireFp256bn(curve: Curve | undefined, input: string, lack: string): void {
  if (curve === undefined || curve === "fp256bn") return;
  const hint = `leave it out, or use a group on ${CURVE_NAMES.fp256bn}`;
  throw badRequest(input, `EPID on ${CURVE_NAMES[curve]} ${lack}`, hint);
}

export const EPID: Scheme = {
  signedLists: ["privRl", "sigRl", "groupRl"],
  issuerLists: ["privRl", "sigRl", "groupRl"],

  async createGroup(key, curve, hash = "sha256") {
    if (hash !== "sha256") requireFp256bn(curve, "hash", "has only sha256");
    return withWiped(epid.createIssuer({ curve, hash }), async (issuer) => ({
      id: issuer.groupId,
      publicKey: await withWiped(epid.createCa({ key, curve }), (ca) =>
        ca.sign("group", issuer.group),
      ),
      issuerKey: issuer.exportKey(),
    }));
  },

  async check(files, newer = {}) {
    const verifier = await epid.createVerifier(files);
    verifier.update(newer);
    const { hash = "sha256" } = await epid.inspectFile(files.group);
    return { id: verifier.groupId, curve: verifier.curve, hash };
  },

  openList: (kind, { group, ca, basename }, file) =>
    epid.createRevocationList({
      kind,
      group,
      ca,
      basename,
      ...(file && { file, trustEntries: true }),
    }),

  signList: (list, key) =>
    withWiped(epid.createCa({ key, curve: list.curve }), (ca) =>
      ca.signList(list as epid.RevocationList),
    ),

  /** The list itself checks the key. */
  async checkKey(_, key, credential) {
    if (credential) throw onlyDaa("credential");
    return { key };
  },

  async checkPseudonym(pseudonym) {
    if (await epid.isPseudonym(pseudonym)) return;
    const detail = "the pseudonym is not a point on the curve, so no device has it";
    throw badRequest("pseudonym", detail, "copy it again from the verdict");
  },

  async verify(files, { signature, message, nonce }) {
    if (nonce) throw onlyDaa("nonce");
    return (await epid.createVerifier(files)).verify(signature, message);
  },

  shorten: epid.cutProofs,

  async createPool(files, size) {
    const pool = await epid.createVerifierPool({ ...files, ...size });
    return {
      verify: ({ signature, message }) => pool.verify(signature, message),
      update: (lists) => pool.update(lists),
      close: () => pool.close(),
    };
  },

  async issueKeys(files, { count, split, compressed }) {
    const form = (split && "split") || (compressed && "compressed");
    if (form) requireFp256bn(epid.curveOf(files.group), form, `has no ${form} keys`);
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
