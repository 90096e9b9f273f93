// The instructions, stack and memory of the library's calls.

import {
  createIssuer,
  createMember,
  createRevocationList,
  createVerifier,
} from "../../../packages/sdk/dist/esm/epid/index.js";
import { ScriptError } from "../../../scripts/run.mjs";
import { makeCalls, wordsOf, worstStack } from "./board.mjs";
import { EPID_INPUTS, entropy, message } from "./inputs.mjs";

const SIGN_AND_VERIFY = ["sign", "presign", "sign_presigned", "sign_stream", "verify"];

/** The first entries of a longer SigRL. */
async function sigRlOf({ group, longSigRl: file }, count) {
  const list = await createRevocationList({ kind: "sigRl", group, file });
  list.remove(
    list
      .entries()
      .slice(count)
      .map((entry) => ({ entry })),
  );
  return list.toBytes();
}

const issuerCalls = ({ joinSecret, joinNonce, ...inputs }) => ({
  groupCreate: ["group_create", Buffer.alloc(16), entropy],
  issuerLoad: ["issuer_load", inputs.issuerKey],
  issueKey: ["issue_key", false, entropy],
  ...(inputs.compressedKey && { issueCompressedKey: ["issue_compressed_key", entropy] }),
  joinSecret: ["join_secret", entropy],
  joinRequest: ["join_request", false, joinSecret, joinNonce, entropy],
  issueCredential: ["issue_credential", inputs.joinRequest, joinNonce, entropy],
  joinFinish: ["join_finish", joinSecret, inputs.credential],
});

/** The SDK throws for a request or a key that is not sound. */
async function checkJoin({ group, issuerKey, joinNonce }, made) {
  (await createIssuer({ group, key: issuerKey })).issueCredential(
    made.joinRequest.output,
    joinNonce,
  );
  await createMember({ group, key: made.joinFinish.output });
}

async function memberCalls(inputs, [one, two]) {
  const { ca, group, key, basename, signedSigRl, compressedKey, splitKey } = inputs;
  const precomputation = (await createMember({ group, key })).exportPrecomputation();
  const signing = (call, name, sigRl) => [call, name, sigRl, message, entropy];
  return {
    p256: ["file_open", signedSigRl, ca],
    listOpen: ["list_open", signedSigRl, ca],
    base: ["hash_basename", basename],
    ...(compressedKey && { memberLoadCompressed: ["member_load", compressedKey, undefined] }),
    ...(splitKey && {
      memberLoadSplit: ["member_load", splitKey, undefined],
      signSplit: signing("sign", basename, one),
    }),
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
const verifications = ({ basename, privRl, groupRl, verifierRl, splitKey }, [one, two]) => ({
  sign: {},
  online: {},
  ...(splitKey && { signSplit: { basename, sigRl: one } }),
  streamOne: { basename, privRl, sigRl: one, groupRl, verifierRl },
  streamTwo: { basename, privRl, sigRl: two, groupRl, verifierRl },
});

async function verifyAll(build, curve, made, sigRls) {
  const { group } = EPID_INPUTS[curve];
  const calls = { groupLoad: ["group_load", group, undefined] };
  for (const [name, options] of Object.entries(verifications(EPID_INPUTS[curve], sigRls))) {
    const signature = made[name].output;
    const { status } = (await createVerifier({ group, ...options })).verify(signature, message);
    if (status !== "valid") throw new ScriptError(`${name} on ${build.core} is ${status}`);
    const base = options.basename && made.base.output;
    const lists = ["privRl", "sigRl", "groupRl", "verifierRl"].map((kind) => options[kind]);
    calls[name] = ["verify", signature, message, base, ...lists];
  }
  return makeCalls(build, calls, curve);
}

/** With the same entropy both ways make one signature, so verifying either checks both. */
function checkStreams({ core }, { signOne, signTwo, streamOne, streamTwo }) {
  if (!signOne.output.equals(streamOne.output) || !signTwo.output.equals(streamTwo.output)) {
    throw new ScriptError(`streaming on ${core} gave another signature`);
  }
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
  const worst = (isWanted) => worstStack(answers.filter(({ name }) => isWanted(name)));
  return {
    stackBytes: worst((name) => SIGN_AND_VERIFY.includes(name)),
    signStackBytes: worst((name) => SIGN_AND_VERIFY.includes(name) && name !== "verify"),
    verifyStackBytes: worst((name) => name === "verify"),
    otherStackBytes: worst((name) => !SIGN_AND_VERIFY.includes(name)),
  };
}

export async function measureOperations(build, curve) {
  const inputs = EPID_INPUTS[curve];
  const sigRls = await Promise.all([1, 2].map((count) => sigRlOf(inputs, count)));
  const calls = {
    sizes: ["sizes"],
    groupLoadSigned: ["group_load", inputs.group, inputs.ca],
    groupLoad: ["group_load", inputs.group, undefined],
    ...issuerCalls(inputs),
    ...(await memberCalls(inputs, sigRls)),
  };
  const made = await makeCalls(build, calls, curve);
  await checkJoin(inputs, made);
  checkStreams(build, made);
  const verified = await verifyAll(build, curve, made, sigRls);
  return {
    epidSign: made.sign.instructions,
    epidVerify: verified.sign.instructions,
    onlineSign: made.online.instructions,
    presign: made.presign.instructions,
    signPerEntry: made.signTwo.instructions - made.signOne.instructions,
    streamPerEntry: made.streamTwo.instructions - made.streamOne.instructions,
    verifyPerEntry: verified.streamTwo.instructions - verified.streamOne.instructions,
    joinRequest: made.joinRequest.instructions,
    joinFinish: made.joinFinish.instructions,
    groupLoad: made.groupLoad.instructions,
    memberLoad: made.memberLoad.instructions,
    memberLoadPrecomputed: made.memberLoadPrecomputed.instructions,
    p256Verify: made.p256.instructions,
    ...stackOf([made, verified].flatMap(Object.values)),
    ...memoryOf(made.sizes),
  };
}
