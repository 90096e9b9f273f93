import { beforeAll, describe, expect, test } from "vitest";
import { below } from "../../../core/tests/support/random.ts";
import { createIssuer, createVerifier } from "../../../packages/sdk/dist/esm/epid/index.js";
import { basename, group, message, vector } from "../../../tests/support/vectors.ts";
import {
  ACCELERATOR_FAULT,
  BUILDS,
  boot,
  factoryKey,
  flashAfter,
  nonce,
  sigRl,
  terms,
} from "./firmware.ts";

const [HANG, ERROR] = ["hung-engine", "engine-error"];
/** A signature without its proofs. */
const HEAD_BYTES = 360;
/** Fewer than loading a key takes, and than finishing a join does. */
const LOAD_OPERATIONS = 30_000;
const JOIN_OPERATIONS = 300_000;

const flash = {};
let credential: Uint8Array;

beforeAll(async () => {
  const issuer = await createIssuer({ group, key: vector("sha256/issuer-key.bin") });
  flash.provisioned = await flashAfter((device) => device.provision(terms));
  flash.joining = await flashAfter(async (device) => {
    await device.provision(terms);
    credential = issuer.issueCredential((await device.requestJoin(nonce)).request, nonce);
  });
  flash.member = await flashAfter(async (device) => {
    await device.provision({ ...terms, ...factoryKey });
    await device.loadSigRl(sigRl);
  });
});

const presign = (device) => device.presign();
const sign = (device) => device.sign(message);
const verify = (name) => (device) =>
  device.verify({ group, message, signature: vector(`sigs/${name}.bin`) });
/** From `first` to `last`. */
const seeded = (first, last) => first + below(last - first + 1);

async function bootForFaults(build, contents) {
  const { simulator, device, run } = await boot(build, contents);

  /** Returns the command's value, and how many operations it gave the accelerator. */
  async function succeed(command) {
    const { outcome, accelerator } = await run(command);
    expect(outcome).not.toBeInstanceOf(Error);
    return { ...outcome, operations: accelerator.operations };
  }

  /** The command must end in the accelerator's error, and start nothing after the fault. */
  async function fail(command, kind, atOperation) {
    await simulator.inject({ kind, atOperation });
    const { outcome, accelerator, outputBytes } = await run(command);
    await simulator.repair();
    expect(outcome, `${kind} at ${atOperation}`).toBeInstanceOf(Error);
    expect(outcome.result, `${kind} at ${atOperation}`).toBe(ACCELERATOR_FAULT);
    expect(accelerator.operations).toBe(atOperation);
    return { outputBytes, ...accelerator.byOperation };
  }
  return { simulator, device, succeed, fail };
}

test.each(["engine", "PKA with radix 2^288"])(
  "a fault of the %s gives no key, presignature or signature, and the device recovers",
  async (name) => {
    const { device, succeed, fail } = await bootForFaults(BUILDS[name], flash.member);
    await fail(presign, HANG, 1);
    await fail(presign, ERROR, 1);
    await fail(presign, HANG, seeded(2, LOAD_OPERATIONS));
    const loadingAndPresigning = await succeed(presign);
    const proving = await succeed(sign);
    expect(proving.presigned).toBe(true);

    // Hashing a basename loops until it finds a square.
    await fail((signer) => signer.presign({ basename }), ERROR, seeded(2, 256));
    expect((await device.identify()).hasPresignature).toBe(false);

    const presigning = await succeed(presign);
    const loading = loadingAndPresigning.operations - presigning.operations;
    expect(loading).toBeGreaterThan(LOAD_OPERATIONS);
    const midProof = seeded(proving.operations >> 1, proving.operations);
    expect((await fail(sign, HANG, midProof)).outputBytes).toBe(HEAD_BYTES);
    expect((await device.identify()).hasPresignature).toBe(false);
    expect((await fail(sign, ERROR, seeded(1, presigning.operations))).outputBytes).toBe(0);

    const { signature } = await succeed(sign);
    const verifier = await createVerifier({ group, sigRl });
    expect(verifier.verify(signature, message).status).toBe("valid");
  },
);

describe("a fault of the engine", () => {
  test("gives no verdict, even at the last operation", async () => {
    const board = await bootForFaults(BUILDS.engine, flash.provisioned);
    const command = verify("sha256-plain-random-base");
    const { status, operations } = await board.succeed(command);
    expect(status).toBe("valid");
    await board.fail(command, HANG, seeded(1, operations));
    await board.fail(command, ERROR, operations);
    // A coordinate above q is a bad signature, and must not reach the engine as it is.
    expect((await board.succeed(verify("b-x-plus-q"))).status).toBe("invalid");
  });

  test("leaves a join as it was", async () => {
    const request = (device) => device.requestJoin(nonce);
    const rehearsal = await bootForFaults(BUILDS.engine, flash.provisioned);
    const { operations } = await rehearsal.succeed(request);
    const { operations: loading } = await rehearsal.succeed(verify("sig-truncated"));
    const asking = await bootForFaults(BUILDS.engine, flash.provisioned);
    // Once the group is loaded, the request loads the modulus and then multiplies in G1.
    expect((await asking.fail(request, HANG, loading + 2)).g1Multiply.operations).toBe(1);
    await asking.fail(request, ERROR, seeded(1, operations));
    await asking.fail(request, ERROR, operations);
    expect((await asking.device.identify()).state).toBe("provisioned");
    await asking.succeed(request);

    const finish = (device) => device.finishJoin(credential);
    const finishing = await bootForFaults(BUILDS.engine, flash.joining);
    await finishing.fail(finish, ERROR, seeded(1, JOIN_OPERATIONS));
    expect(await finishing.simulator.readFlash()).toEqual(flash.joining);
    expect((await finishing.succeed(finish)).operations).toBeGreaterThan(JOIN_OPERATIONS);
    expect((await finishing.device.identify()).state).toBe("member");
  });
});
