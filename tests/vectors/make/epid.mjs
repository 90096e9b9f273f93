import * as sdk from "@anonattest/sdk/epid";
import { patched } from "../../support/bad-points.mjs";
import { curve, listOf, TEXTS, withBadPoint } from "./shared.mjs";

const { message, basename } = TEXTS;
const [HEAD_BYTES, PROOF_BYTES] = [324, 144];

async function makeFiles() {
  const ca = await sdk.createCa({ curve });
  const [issuer, other] = [await sdk.createIssuer({ curve }), await sdk.createIssuer({ curve })];
  const { group } = issuer;
  const join = await sdk.createJoin({ group });
  const [nonce, secret] = [issuer.createNonce(), join.exportSecret()];
  const request = join.createRequest(nonce);
  const credential = issuer.issueCredential(request, nonce);
  const key = join.finish(credential);
  const [second, leaked, listed] = [issuer.issueKey(), issuer.issueKey(), issuer.issueKey()];

  const sign = async (key, options, sigRl) =>
    (await sdk.createMember({ group, key, sigRl })).sign(message, options);
  const list = async (kind, revocations, version, about = { group, basename }) =>
    (await listOf(sdk, { kind, curve, ...about }, revocations, version)).toBytes();
  const entries = [];
  for (const signer of [issuer.issueKey(), listed, leaked, issuer.issueKey(), issuer.issueKey()]) {
    entries.push({ signature: await sign(signer) });
  }
  const keys = [issuer.issueKey(), leaked, issuer.issueKey()].map((key) => ({ key }));
  const signable = {
    group: ["group", group],
    "other-group": ["group", other.group],
    privrl: ["privRl", await list("privRl", keys, 3)],
    sigrl: ["sigRl", await list("sigRl", entries, 5)],
    "sigrl-1": ["sigRl", await list("sigRl", entries[0], 1)],
    "other-sigrl": ["sigRl", await list("sigRl", entries[0], 1, { group: other.group })],
    grouprl: ["groupRl", await list("groupRl", { groupId: other.groupId }, 2, {})],
    "grouprl-own": ["groupRl", await list("groupRl", { groupId: issuer.groupId }, 4, {})],
  };
  const sigRl = signable.sigrl[1];
  const bySecond = await sign(second, { basename }, sigRl);
  // The listed member signs against a list of the same version and length that spares it.
  const sparing = await list("sigRl", entries.with(1, { signature: await sign(leaked) }), 5);

  return {
    ...TEXTS,
    ...Object.fromEntries(
      Object.entries(signable).flatMap(([name, [type, bare]]) => [
        [name, ca.sign(type, bare)],
        [`${name}-bare`, bare],
      ]),
    ),
    ca: ca.certificate,
    "ca-secret": ca.exportKey(),
    "other-ca": (await sdk.createCa({ curve })).certificate,
    "issuer-key": issuer.exportKey(),
    "other-issuer-key": other.exportKey(),
    "join-nonce": nonce,
    "join-secret": secret,
    "join-request": request,
    credential,
    member: key,
    "member-second": second,
    "member-key-revoked": leaked,
    "member-sig-revoked": listed,
    "other-member": other.issueKey(),
    precomputation: (await sdk.createMember({ group, key })).exportPrecomputation(),
    verifierrl: await list("verifierRl", { signature: bySecond }, 7),
    "sig-plain": await sign(key),
    "sig-named": await sign(key, { basename }, sigRl),
    "sig-second": bySecond,
    "sig-revoked-key": await sign(leaked),
    "sig-revoked-signature": await sign(listed, {}, sparing),
  };
}

function damaged(files) {
  const [plain, named] = [files["sig-plain"], files["sig-named"]];
  const firstProof = (signature) => signature.subarray(HEAD_BYTES, HEAD_BYTES + PROOF_BYTES);
  return {
    "sig-b-order-3": withBadPoint(plain, 12, "order 3"),
    "sig-k-identity": withBadPoint(plain, 60, "identity"),
    "sig-t-plus-order-11": withBadPoint(plain, 108, "plus order 11"),
    "sig-other-version": patched(plain, HEAD_BYTES - 5, [9]),
    "sig-stripped": patched(named.subarray(0, HEAD_BYTES), HEAD_BYTES - 1, [0]),
    "sig-moved-proof": patched(named, HEAD_BYTES, firstProof(files["sig-second"])),
    "sig-short": plain.subarray(0, -1),
    "sig-format-2": patched(plain, 8, [2]),
    "group-w-plus-order-13": withBadPoint(files["group-bare"], 124, "plus order 13", 96),
    "sigrl-entry-plus-order-3": withBadPoint(files["sigrl-bare"], 84, "plus order 3"),
  };
}

const plain = { group: "group-bare", sig: "sig-plain", msg: "message" };
const named = { ...plain, sig: "sig-named", basename: "basename", sigRl: "sigrl-bare" };
const signed = { ...named, ca: "ca", group: "group", sigRl: "sigrl" };
const allLists = { ...signed, privRl: "privrl", groupRl: "grouprl", verifierRl: "verifierrl" };
const forged = (name, expect, base = plain) => [name, expect, { ...base, sig: `sig-${name}` }];

const CASES = [
  ["plain", "valid", plain],
  ["all-lists", "valid", allLists],
  ["proofs-without-list", "valid", { ...plain, sig: "sig-named" }],
  ["other-message", "invalid", { ...plain, msg: "other-message" }],
  ["other-group", "invalid", { ...plain, group: "other-group-bare" }],
  ["other-basename", "invalid", { ...named, basename: "other-basename" }],
  ["revoked-group", "revoked-group", { ...signed, groupRl: "grouprl-own" }],
  forged("revoked-key", "revoked-key", { ...plain, privRl: "privrl-bare" }),
  forged("revoked-signature", "revoked-signature", { ...plain, sigRl: "sigrl-bare" }),
  ["revoked-pseudonym", "revoked-pseudonym", { ...allLists, sig: "sig-second" }],
  ["older-list", "list-mismatch", { ...named, sigRl: "sigrl-1-bare" }],
  ["other-groups-list", "list-mismatch", { ...named, sigRl: "other-sigrl-bare" }],
  ["other-ca", "untrusted", { ...signed, ca: "other-ca" }],
  forged("b-order-3", "invalid"),
  forged("k-identity", "invalid"),
  forged("t-plus-order-11", "invalid"),
  forged("other-version", "invalid"),
  forged("stripped", "invalid"),
  forged("moved-proof", "revoked-signature", named),
  forged("short", "malformed"),
  forged("format-2", "malformed"),
  ["w-plus-order-13", "malformed", { ...plain, group: "group-w-plus-order-13" }],
  ["entry-plus-order-3", "malformed", { ...named, sigRl: "sigrl-entry-plus-order-3" }],
  ["fp256bn-signature", "malformed", { ...plain, sig: "../epid/sigs/sha256-plain-random-base" }],
];

export async function makeEpid() {
  const files = await makeFiles();
  return { files: { ...files, ...damaged(files) }, cases: CASES };
}
