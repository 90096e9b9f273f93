// Each step of DAA, from a new group to verified signatures.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { newCa, ROOM } from "./instance.ts";

const transcript = readFileSync(join(ROOT, "tests/vectors/daa/tpm-transcript.json"), "utf8");
const { daaPublic, ekPublic } = JSON.parse(transcript).join;

/** The modulus need only be odd and of full length. */
const rsaPublic = `0001${ekPublic.slice(4, 100)}0800000000000100${"a5".repeat(256)}`;
const [p256Hello, rsaHello] = [ekPublic, rsaPublic].map((key) => `01${daaPublic}${key}`);

/** The sizes are those of formats.h. */
const CURVES = {
  fp256bn: {
    sizes: { group: 354, issuerKey: 64, hello: 213, challenge: 169, request: 161, response: 226 },
    credentialSizes: { bare: 260, issued: 324 },
    signatureSizes: { "": 356, shop: 421 },
    tpmHellos: { "P-256": p256Hello, RSA: rsaHello },
  },
  "bls12-381": {
    sizes: { group: 300, issuerKey: 76, hello: 120, challenge: 160, request: 156, response: 232 },
    credentialSizes: { bare: 204, issued: 268 },
    signatureSizes: { "": 300, shop: 348 },
    tpmHellos: {},
  },
};

const ROGUE_LIST = 0;
const JOIN_TAG = 0x10d;
/** A response ends with these two. */
const [PROOF_BYTES, TAG_BYTES] = [96, 32];

/** A new group and a new signer, up to the signer's answers to the issuer. */
function beginJoin(instance, { sizes, tpmHellos }, { entropy, run, adjustKey }) {
  const { rooms, words, span, object } = instance;
  const [file, issuerKey, key, endorsement, hello, request, challenge, pending, response] =
    rooms(9);
  const [group, issuer] = [object("daa_group"), object("daa_issuer")];
  run("daa_group_create", [file, issuerKey, entropy()]);
  run("daa_group_load", [...group, words(file, sizes.group), 0]);
  run("daa_issuer_load", [...issuer, group[0], words(issuerKey, sizes.issuerKey)]);

  run("daa_secret_create", [endorsement, entropy()]);
  run("daa_derive_key", [key, entropy(), span("issuer"), 0]);
  adjustKey?.(key);
  run("daa_signer_hello", [hello, key, endorsement]);
  run("daa_signer_request", [request, key, span("join"), entropy()]);
  const challenging = (greeting) => [challenge, pending, issuer[0], greeting, entropy()];
  for (const [kind, greeting] of Object.entries(tpmHellos)) {
    run(`daa_issuer_challenge for ${kind}`, challenging(span(greeting, "hex")));
  }
  run("daa_issuer_challenge for G1", challenging(words(hello, sizes.hello)));
  const asked = words(challenge, sizes.challenge);
  run("daa_signer_respond", [response, key, endorsement, file, asked, entropy()]);

  const issuerScalars = [64, 32].map((fromEnd) => issuerKey + sizes.issuerKey - fromEnd);
  const messages = { hello, request, challenge, response };
  return { file, group: group[0], issuer, issuerScalars, key, pending, ...messages };
}

/** The arguments of daa_issue_credential. */
function issuing({ words, entropy }, { sizes }, issued, { pending, issuer, response }) {
  return [issued, pending, issuer[0], words(response, sizes.response), 0, entropy()];
}

/** These check a proof in variable time, so every life gives them the same one. */
function answerSharedJoin(instance, curve, issuerScalars) {
  const { reserve, words, span, entropy, sharedEntropy, succeed, trace, replaceScalar } = instance;
  const { sizes } = curve;
  const run = (step, args) => succeed(step.split(" ")[0], ...args);
  const shared = beginJoin(instance, curve, { entropy: sharedEntropy, run });
  for (const i of [0, 1]) replaceScalar(shared.issuer, shared.issuerScalars[i], issuerScalars[i]);

  const output = reserve();
  const request = [words(shared.request, sizes.request), span("join")];
  trace("daa_issue_for_request", [output, shared.issuer[0], ...request, 0, entropy()]);
  trace("daa_issue_credential", issuing(instance, curve, output, shared));
  const exchange = [words(shared.hello, sizes.hello), words(shared.challenge, sizes.challenge)];
  const proof = shared.response + sizes.response - TAG_BYTES - PROOF_BYTES;
  const macKey = entropy();
  trace("daa_tpm_join_response", [output, shared.group, ...exchange, proof, macKey]);
}

function finishJoin(instance, curve, own) {
  const { rooms, put, view, words, entropy, succeed, trace } = instance;
  const { sizes, credentialSizes } = curve;
  const [issued, membership] = rooms(2);
  const forged = { ...own, response: put(view(own.response, ROOM)) };
  forged.pending = put(view(own.pending, ROOM));
  view(forged.response, ROOM)[sizes.response - 1] ^= 1;
  trace(
    "daa_issue_credential with a wrong tag",
    issuing(instance, curve, issued, forged),
    JOIN_TAG,
  );
  succeed("daa_issue_credential", ...issuing(instance, curve, issued, own));

  const hello = words(own.hello, sizes.hello);
  trace("daa_credential_check", [
    own.group,
    words(issued, credentialSizes.issued),
    hello,
    entropy(),
  ]);
  for (const [form, size] of Object.entries(credentialSizes)) {
    trace(`daa_signer_accept ${form}`, [membership, own.key, own.file, words(issued, size)]);
  }
  return { issued, membership };
}

function sign(instance, { signatureSizes }, group, { issued, membership }) {
  const { rooms, words, fieldsOf, entropy, trace, moveToEdge } = instance;
  const [output, blinding] = rooms(2);
  trace("daa_randomize", [output, blinding, issued, entropy()]);
  moveToEdge(blinding);
  for (const basename of ["", "shop"]) {
    const message = [...["message", "nonce", basename].flatMap((text) => fieldsOf(text)), 0];
    const under = `under "${basename}"`;
    trace(`daa_signer_prove ${under}`, [
      output,
      membership,
      blinding,
      words(...message),
      entropy(),
    ]);
    trace(`daa_sign ${under}`, [output, membership, issued, words(...message), entropy()]);
    const claim = words(output, signatureSizes[basename], ...message);
    trace(`daa_verify ${under}`, [0, words(group, 0, 0, 0, 0), claim, entropy()]);
  }
}

export function live(instance, curveName) {
  const { reserve, rooms, words, entropy, call, trace, moveToEdge } = instance;
  const curve = CURVES[curveName];
  const own = beginJoin(instance, curve, { entropy, run: trace, adjustKey: moveToEdge });
  trace("daa_issue_key", [...rooms(2), own.issuer[0], entropy()]);

  const caKey = newCa(instance);
  const list = words(ROGUE_LIST, 1, 1, call("daa_group_id", own.group), 0, own.key, 0);
  trace("daa_group_sign", [reserve(), own.group, caKey, entropy()]);
  trace("daa_list_sign_unchecked", [reserve(), ROOM, list, caKey, entropy()]);

  answerSharedJoin(instance, curve, own.issuerScalars);
  sign(instance, curve, own.group, finishJoin(instance, curve, own));
}
