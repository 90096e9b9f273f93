// The instructions and stack of ECC-DAA's calls.

import { createVerifier } from "../../../packages/sdk/dist/esm/daa/index.js";
import { ScriptError } from "../../../scripts/run.mjs";
import { makeCalls, worstStack } from "./board.mjs";
import { DAA_INPUTS, entropy, message } from "./inputs.mjs";

const basename = "example.org";

/** All that a secure signer calls, on each of its paths. */
const SIGNER_CALLS = /^daa_(secret_create|derive_key|signer_)/;

const callsOn = ({ group, key, endorsementKey, credential, issued, ...daa }) => ({
  loadGroup: ["daa_group_load", group],
  secret: ["daa_secret_create", entropy],
  key: ["daa_derive_key", daa.seed, daa.issuerName, [daa.counter]],
  hello: ["daa_signer_hello", key, endorsementKey],
  response: ["daa_signer_respond", key, endorsementKey, daa.challenge, entropy],
  check: ["daa_credential_check", issued, entropy],
  acceptBare: ["daa_signer_accept", key, credential],
  accept: ["daa_signer_accept", key, issued],
  randomize: ["daa_randomize", credential, entropy],
  prove: ["daa_signer_prove", "", message, entropy],
  split: ["daa_assemble", "", message],
  proveNamed: ["daa_signer_prove", basename, message, entropy],
  splitNamed: ["daa_assemble", basename, message],
  sign: ["daa_sign", credential, "", message, entropy],
  signNamed: ["daa_sign", credential, basename, message, entropy],
});

/** The basename of each signature among them. */
const SIGNATURES = { sign: "", signNamed: basename, split: "", splitNamed: basename };

async function verifyAll(build, curve, made) {
  const { group } = DAA_INPUTS[curve];
  const calls = { loadGroup: ["daa_group_load", group] };
  for (const [name, basename] of Object.entries(SIGNATURES)) {
    const signature = made[name].output;
    const { status } = (await createVerifier({ group, basename })).verify(signature, message);
    if (status !== "valid") throw new ScriptError(`DAA's ${name} on ${build.core} is ${status}`);
    calls[name] = ["daa_verify", signature, basename, message, entropy];
  }
  return makeCalls(build, calls, curve);
}

export async function measureDaa(build, curve) {
  const made = await makeCalls(build, callsOn(DAA_INPUTS[curve]), curve);
  const verified = await verifyAll(build, curve, made);
  const answers = [made, verified].flatMap(Object.values);
  return {
    daaSign: made.sign.instructions,
    daaSignWithBasename: made.signNamed.instructions,
    daaVerify: verified.sign.instructions,
    daaProve: made.prove.instructions,
    daaProveWithBasename: made.proveNamed.instructions,
    daaSignerStackBytes: worstStack(answers.filter(({ name }) => SIGNER_CALLS.test(name))),
    daaSignStackBytes: worstStack([made.sign, made.signNamed]),
    daaStackBytes: worstStack(answers),
  };
}
