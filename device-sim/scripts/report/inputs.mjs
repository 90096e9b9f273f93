// What the report signs with: the groups of the test vectors, on FP256BN EPID's for SHA-256.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { toInteger } from "./board.mjs";

const vectorsIn = (folder) => (name) => readFileSync(join(ROOT, "tests/vectors", folder, name));
export const vector = vectorsIn("epid");

export const ca = vector("ca.bin");
export const group = vector("sha256/group.bin");
export const key = vector("sha256/member.bin");

/** Fixed, because the time to verify varies a little with the signature. */
export const message = createHash("sha512").update("message").digest();
export const entropy = createHash("sha256").update("entropy").digest();

/** 256 bits that depend only on the seed. */
export const integerFrom = (seed) => toInteger(createHash("sha256").update(seed).digest());

const answers = JSON.parse(vectorsIn("daa")("known-answers.json"));
const joined = answers.softwareJoin;
const fromHex = (...pieces) => Buffer.from(pieces.join(""), "hex");

/** The software signer's join in DAA's known answers. */
export const daa = {
  group: fromHex(answers.issuer.public),
  issuerKey: fromHex(answers.issuer.secret),
  issuerName: fromHex(joined.issuerName),
  counter: joined.cnt,
  seed: fromHex(joined.daaSeed),
  key: fromHex(joined.sk),
  endorsementKey: fromHex(joined.ekSecret),
  challenge: fromHex("01", joined.issuerNonce, joined.blob, joined.secret),
  credential: fromHex(joined.credential),
  issued: fromHex(joined.credential, joined.credentialProof),
};

const [request] = JSON.parse(vector("join.json")).requests;
const blsEpid = vectorsIn("epid-bls12-381");
const blsDaa = vectorsIn("daa-bls12-381");
/** The library takes a secret without the header of its file. */
const secretIn = (file) => file.subarray(-32);

export const EPID_INPUTS = {
  fp256bn: {
    ca,
    group,
    key,
    issuerKey: vector("sha256/issuer-key.bin"),
    joinSecret: fromHex(request.f),
    joinNonce: fromHex(request.issuerNonce),
    joinRequest: fromHex(request.request),
    credential: fromHex(request.credential),
    basename: vector("msg/basename.bin"),
    privRl: vector("sha256/privrl-3.bin"),
    groupRl: vector("grouprl-other-groups.bin"),
    verifierRl: vector("sha256/verifierrl-split-member.bin"),
    signedSigRl: vector("sha256/sigrl-1.bin"),
    longSigRl: vector("sha256/sigrl-5.bin"),
    compressedKey: vector("sha256/member-compressed.bin"),
    splitKey: vector("sha256/member-split.bin"),
  },
  "bls12-381": {
    ca: blsEpid("ca.bin"),
    group: blsEpid("group.bin"),
    key: blsEpid("member.bin"),
    otherKey: blsEpid("member-second.bin"),
    issuerKey: blsEpid("issuer-key.bin"),
    joinSecret: secretIn(blsEpid("join-secret.bin")),
    joinNonce: blsEpid("join-nonce.bin"),
    joinRequest: blsEpid("join-request.bin"),
    credential: blsEpid("credential.bin"),
    basename: blsEpid("basename.bin"),
    privRl: blsEpid("privrl.bin"),
    groupRl: blsEpid("grouprl.bin"),
    verifierRl: blsEpid("verifierrl.bin"),
    signedSigRl: blsEpid("sigrl-1.bin"),
    longSigRl: blsEpid("sigrl.bin"),
  },
};

export const DAA_INPUTS = {
  fp256bn: daa,
  "bls12-381": {
    group: blsDaa("group-bare.bin"),
    issuerName: blsDaa("issuer-name.bin"),
    counter: 0,
    seed: secretIn(blsDaa("seed.bin")),
    key: blsDaa("member.bin").subarray(44, 76), // after the header and the group id
    endorsementKey: secretIn(blsDaa("endorsement-secret.bin")),
    challenge: blsDaa("challenge.bin"),
    credential: blsDaa("credential.bin").subarray(0, -64), // without its proof
    issued: blsDaa("credential.bin"),
  },
};
