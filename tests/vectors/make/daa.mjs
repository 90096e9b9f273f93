import { readFileSync } from "node:fs";
import * as sdk from "@anonattest/sdk/daa";
import { patched } from "../../support/bad-points.mjs";
import { curve, listOf, TEXTS, withBadPoint } from "./shared.mjs";

const { message, basename } = TEXTS;
const nonce = Buffer.from("a verifier's nonce");
const issuerName = Buffer.from("Example Issuer");
const joinText = Buffer.from("an issuer's text");

/** Firmware stores this file. The SDK never hands it out, so the module is asked directly. */
function membershipOf(key, group, credential) {
  const file = new URL("../../../wasm/prebuilt/daa-bls12-381.wasm", import.meta.url);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
  const memory = new Uint8Array(exports.memory.buffer);
  const slot = (index) => Math.ceil(exports.host_memory_start() / 512 + index) * 512;
  const span = new Uint8Array(Uint32Array.of(slot(4), credential.length).buffer);
  for (const [i, bytes] of [key, group, span, credential].entries()) memory.set(bytes, slot(i + 1));
  const result = exports.anonattest_bls12_381_daa_signer_accept(...[0, 1, 2, 3].map(slot));
  if (result !== 0) throw new Error(`the credential was refused with ${result}`);
  return memory.slice(slot(0), slot(0) + 124);
}

async function makeFiles() {
  const ca = await sdk.createCa({ curve });
  let held;
  const store = { put: (join) => (held = join), take: () => structuredClone(held) };
  const issuer = await sdk.createIssuer({ curve, admit: () => true, store });
  const other = await sdk.createIssuer({ curve });
  const { group } = issuer;

  const signer = await sdk.createSoftwareSigner({ curve, issuerName, counter: 7 });
  const host = await sdk.createHost({ group, signer });
  const hello = await host.hello();
  const challenge = await issuer.challenge(hello);
  const response = await host.respond(challenge);
  const credential = await issuer.issueCredential(response);
  await host.accept(credential);
  const key = signer.exportKey();

  const join = await sdk.createJoin({ group });
  const [secret, request] = [join.exportSecret(), join.createRequest(joinText)];
  const leaked = join.finish(issuer.issueForRequest(request, joinText));
  const second = issuer.issueKey();
  const sign = async (key, options) =>
    (await sdk.createMember({ group, key })).sign(message, { raw: true, ...options });
  const bySecond = await sign(second, { basename });
  const keys = [{ key: issuer.issueKey() }, { key: leaked }];
  const rogues = await listOf(sdk, { kind: "privRl", group }, keys, 3);
  const about = { kind: "verifierRl", group, basename };
  const pseudonyms = await listOf(sdk, about, { signature: bySecond }, 7);

  return {
    ...TEXTS,
    nonce,
    "issuer-name": issuerName,
    "join-text": joinText,
    ca: ca.certificate,
    "other-ca": (await sdk.createCa({ curve })).certificate,
    group: ca.sign("group", group),
    "group-bare": group,
    "group-unproven": group.subarray(0, 204),
    "other-group-bare": other.group,
    "issuer-key": issuer.exportKey(),
    seed: signer.exportSeed(),
    "endorsement-secret": signer.exportEndorsementKey(),
    "endorsement-key": (await sdk.endorsementKeyOf(hello)).bytes,
    hello,
    challenge,
    pending: held.pending,
    response,
    credential,
    membership: membershipOf(key.subarray(44, 76), group, credential),
    "host-state": host.exportState(),
    member: key,
    "join-secret": secret,
    "join-request": request,
    "member-key-revoked": leaked,
    privrl: ca.signList(rogues),
    "privrl-bare": rogues.toBytes(),
    verifierrl: ca.signList(pseudonyms),
    "verifierrl-bare": pseudonyms.toBytes(),
    "sig-plain": await sign(key),
    "sig-named": await host.sign(message, { basename, raw: true }),
    "sig-nonce": await sign(key, { basename, nonce, raw: false }),
    "sig-second": bySecond,
    "sig-revoked-key": await sign(leaked),
  };
}

function damaged(files) {
  const [plain, named] = [files["sig-plain"], files["sig-named"]];
  return {
    "sig-r-plus-order-3": withBadPoint(plain, 76, "plus order 3"),
    "sig-s-identity": withBadPoint(plain, 124, "identity"),
    "sig-t-plus-order-11": withBadPoint(plain, 172, "plus order 11"),
    "sig-k-order-3": withBadPoint(named, 300, "order 3"),
    "sig-other-r": patched(plain, 76, named.subarray(76, 124)),
    "sig-format-2": patched(plain, 8, [2]),
    "group-y-plus-order-13": withBadPoint(files["group-unproven"], 108, "plus order 13", 96),
  };
}

const plain = { group: "group-bare", sig: "sig-plain", msg: "message" };
const named = { ...plain, sig: "sig-named", basename: "basename" };
const signed = { ...named, ca: "ca", group: "group", privRl: "privrl", verifierRl: "verifierrl" };
const forged = (name, expect, base = plain) => [name, expect, { ...base, sig: `sig-${name}` }];

const CASES = [
  ["plain", "valid", plain],
  ["unproven-group", "valid", { ...plain, group: "group-unproven" }],
  ["basename", "valid", named],
  ["all-lists", "valid", signed],
  ["other-message", "invalid", { ...plain, msg: "other-message" }],
  ["other-group", "invalid", { ...plain, group: "other-group-bare" }],
  ["other-basename", "invalid", { ...named, basename: "other-basename" }],
  ["not-raw", "invalid", { ...named, sig: "sig-nonce" }],
  forged("revoked-key", "revoked-key", { ...plain, privRl: "privrl-bare" }),
  ["revoked-pseudonym", "revoked-pseudonym", { ...signed, sig: "sig-second" }],
  ["other-ca", "untrusted", { ...signed, ca: "other-ca" }],
  forged("other-r", "invalid"),
  forged("r-plus-order-3", "malformed"),
  forged("s-identity", "malformed"),
  forged("t-plus-order-11", "malformed"),
  forged("k-order-3", "malformed", named),
  forged("format-2", "malformed"),
  ["unasked-basename", "malformed", { ...plain, sig: "sig-named" }],
  ["y-plus-order-13", "malformed", { ...plain, group: "group-y-plus-order-13" }],
];

export async function makeDaa() {
  const files = await makeFiles();
  return { files: { ...files, ...damaged(files) }, cases: CASES };
}
