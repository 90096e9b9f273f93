// The instructions, stack and memory of the library's calls.

import {
  createMember,
  createRevocationList,
  createVerifier,
} from "../../../packages/sdk/dist/esm/epid/index.js";
import { ScriptError } from "../../../scripts/run.mjs";
import { makeCalls, wordsOf } from "./board.mjs";
import { ca, entropy, group, key, message, vector } from "./inputs.mjs";

const basename = vector("msg/basename.bin");
const privRl = vector("sha256/privrl-3.bin");
const groupRl = vector("grouprl-other-groups.bin");
const verifierRl = vector("sha256/verifierrl-split-member.bin");
const signedSigRl = vector("sha256/sigrl-1.bin");
const [join] = JSON.parse(vector("join.json")).requests;
const fromHex = (hex) => Buffer.from(hex, "hex");

const SIGN_AND_VERIFY = ["sign", "presign", "sign_presigned", "sign_stream", "verify"];

/** The first entries of a longer SigRL. */
async function sigRlOf(count) {
  const file = vector("sha256/sigrl-5.bin");
  const list = await createRevocationList({ kind: "sigRl", group, file });
  list.remove(
    list
      .entries()
      .slice(count)
      .map((entry) => ({ entry })),
  );
  return list.toBytes();
}

function issuerCalls() {
  const [secret, nonce] = [join.f, join.issuerNonce].map(fromHex);
  return {
    groupCreate: ["group_create", Buffer.alloc(16), entropy],
    issuerLoad: ["issuer_load", vector("sha256/issuer-key.bin")],
    issueKey: ["issue_key", false, entropy],
    issueCompressedKey: ["issue_compressed_key", entropy],
    joinSecret: ["join_secret", entropy],
    joinRequest: ["join_request", false, secret, nonce, entropy],
    issueCredential: ["issue_credential", fromHex(join.request), nonce, entropy],
    joinFinish: ["join_finish", secret, fromHex(join.credential)],
  };
}

async function memberCalls([one, two]) {
  const precomputation = (await createMember({ group, key })).exportPrecomputation();
  const signing = (call, name, sigRl) => [call, name, sigRl, message, entropy];
  return {
    p256: ["file_open", signedSigRl, ca],
    listOpen: ["list_open", signedSigRl, ca],
    base: ["hash_basename", basename],
    memberLoadCompressed: ["member_load", vector("sha256/member-compressed.bin"), undefined],
    memberLoadSplit: ["member_load", vector("sha256/member-split.bin"), undefined],
    signSplit: signing("sign", basename, one),
    memberLoad: ["member_load", key, undefined],
    memberLoadPrecomputed: ["member_load", key, precomputation],
    sign: signing("sign"),
    presign: signing("presign"),
    online: signing("sign_presigned"),
    signOne: signing("sign", basename, one),
    signTwo: signing("sign", basename, two),
    streamOne: signing("sign_stream", basename, one),
    streamTwo: signing("sign_stream", basename, two),
  };
}

/** What each signature is verified with, on the board and by the SDK. */
const verifications = ([one, two]) => ({
  sign: {},
  online: {},
  signSplit: { basename, sigRl: one },
  streamOne: { basename, privRl, sigRl: one, groupRl, verifierRl },
  streamTwo: { basename, privRl, sigRl: two, groupRl, verifierRl },
});

async function verifyAll(build, made, sigRls) {
  const calls = { groupLoad: ["group_load", group, undefined] };
  for (const [name, options] of Object.entries(verifications(sigRls))) {
    const signature = made[name].output;
    const { status } = (await createVerifier({ group, ...options })).verify(signature, message);
    if (status !== "valid") throw new ScriptError(`${name} on ${build.core} is ${status}`);
    const base = options.basename && made.base.output;
    const lists = ["privRl", "sigRl", "groupRl", "verifierRl"].map((kind) => options[kind]);
    calls[name] = ["verify", signature, message, base, ...lists];
  }
  return makeCalls(build, calls);
}

function memoryOf({ output }) {
  const [group, member, issuer, presignature] = wordsOf(output);
  return {
    contextBytes: group + member,
    groupContextBytes: group,
    memberContextBytes: member,
    issuerContextBytes: issuer,
    presignatureBytes: presignature,
  };
}

function stackOf(answers) {
  const worst = (isWanted) =>
    Math.max(...answers.filter(({ name }) => isWanted(name)).map(({ stackBytes }) => stackBytes));
  return {
    stackBytes: worst((name) => SIGN_AND_VERIFY.includes(name)),
    signStackBytes: worst((name) => SIGN_AND_VERIFY.includes(name) && name !== "verify"),
    verifyStackBytes: worst((name) => name === "verify"),
    otherStackBytes: worst((name) => !SIGN_AND_VERIFY.includes(name)),
  };
}

export async function measureOperations(build) {
  const sigRls = await Promise.all([1, 2].map(sigRlOf));
  const made = await makeCalls(build, {
    sizes: ["sizes"],
    groupLoadSigned: ["group_load", group, ca],
    groupLoad: ["group_load", group, undefined],
    ...issuerCalls(),
    ...(await memberCalls(sigRls)),
  });
  const verified = await verifyAll(build, made, sigRls);
  return {
    epidSign: made.sign.instructions,
    epidVerify: verified.sign.instructions,
    onlineSign: made.online.instructions,
    presign: made.presign.instructions,
    signPerEntry: made.signTwo.instructions - made.signOne.instructions,
    streamPerEntry: made.streamTwo.instructions - made.streamOne.instructions,
    verifyPerEntry: verified.streamTwo.instructions - verified.streamOne.instructions,
    groupLoad: made.groupLoad.instructions,
    memberLoad: made.memberLoad.instructions,
    memberLoadPrecomputed: made.memberLoadPrecomputed.instructions,
    p256Verify: made.p256.instructions,
    ...stackOf([made, verified].flatMap(Object.values)),
    ...memoryOf(made.sizes),
  };
}
