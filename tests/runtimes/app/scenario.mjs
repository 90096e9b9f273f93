// What every runtime must do. The tests write inputs.mjs, from files made by Intel's SDK.

import inputs from "./inputs.mjs";

const bytes = (name) => Uint8Array.from(inputs[name]);

async function runScenario({ createMember, createVerifier, createVerifierPool }, wantedWorkers) {
  const trusted = { group: bytes("group"), ca: bytes("ca"), sigRl: bytes("sigRl") };
  const message = bytes("message");
  const member = await createMember({ ...trusted, key: bytes("key") });
  const items = [
    { signature: bytes("signature"), message },
    { signature: bytes("signature"), message: "forged" },
    { signature: member.sign(message), message },
  ];

  const verifier = await createVerifier(trusted);
  const direct = items.map((item) => verifier.verify(item.signature, item.message).status);

  const pool = await createVerifierPool({ ...trusted, workers: wantedWorkers });
  const pooled = (await pool.verifyMany(items)).map(({ status }) => status);
  await pool.update({ groupRl: bytes("groupRl") });
  const updated = (await pool.verify(bytes("signature"), message)).status;
  const { workers } = pool;
  await pool.close();
  return { direct, pooled, updated, workers };
}

/** The scenario's result or its error, as JSON. */
export async function report(sdk, workers = 2) {
  const outcome = await runScenario(sdk, workers).catch(({ reason, message }) => ({
    reason,
    message,
  }));
  return JSON.stringify(outcome);
}
