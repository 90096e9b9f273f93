// What every runtime must do. The tests write inputs.mjs, from files made by Intel's SDK
// and by a TPM.

import inputs from "./inputs.mjs";

const bytes = (name) => Uint8Array.from(inputs[name]);

async function runEpid({ createMember, createVerifier, createVerifierPool }, wantedWorkers) {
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

/** Joins, and verifies the new member's signature beside a TPM's. */
async function runDaa(sdk, wantedWorkers) {
  const group = bytes("daaGroup");
  const issuer = await sdk.createIssuer({ group, key: bytes("daaIssuerKey"), admit: () => true });
  const signer = await sdk.createSoftwareSigner({ issuerName: "Example Issuer" });
  const host = await sdk.createHost({ group, signer });
  await host.join(issuer);
  const message = bytes("daaMessage");
  const items = [
    { signature: bytes("daaSignature"), message },
    { signature: bytes("daaSignature"), message: "forged" },
    { signature: await host.sign(message, { raw: true }), message },
  ];

  const pool = await sdk.createVerifierPool({
    group,
    raw: true,
    workers: Math.min(wantedWorkers, 1),
  });
  const pooled = (await pool.verifyMany(items)).map(({ status }) => status);
  const { workers } = pool;
  await pool.close();
  return { pooled, workers };
}

/** The modules of this curve come from scripts of their own. */
async function runOnBls(sdk, wantedWorkers) {
  const issuer = await sdk.createIssuer({ curve: "bls12-381" });
  const { group } = issuer;
  const signature = (await sdk.createMember({ group, key: issuer.issueKey() })).sign("hello");
  const pool = await sdk.createVerifierPool({ group, workers: Math.min(wantedWorkers, 1) });
  const { status } = await pool.verify(signature, "hello");
  const { curve, workers } = pool;
  await pool.close();
  return { curve, status, workers };
}

async function runScenario({ epid, daa }, workers) {
  return {
    ...(await runEpid(epid, workers)),
    daa: await runDaa(daa, workers),
    bls: [await runOnBls(epid, workers), await runOnBls(daa, 0)],
  };
}

/** The scenario's result or its error, as JSON. */
export async function report(sdks, workers = 2) {
  const outcome = await runScenario(sdks, workers).catch(({ reason, message }) => ({
    reason,
    message,
  }));
  return JSON.stringify(outcome);
}
