/** The benchmarks that both schemes have. Whatever one makes must lead to a valid signature. */

import type { Curve } from "@anonattest/sdk/epid";
import { type Benchmark, randomBytes, type Trial, trial } from "../benchmark.js";
import type { Scheme } from "../report.js";
import type { Fixture, Member, Verifier } from "./fixture.js";

/** The size of a digest or a challenge. */
export const MESSAGE = new Uint8Array(32).fill(1);
const REVOKED_KEYS = 500;

const isValid = ({ status }: { status: string }) => status === "valid";

export function signing(member: Member, verifier: Verifier): Trial {
  return trial({
    call: () => member.sign(MESSAGE),
    isRight: (signature) => isValid(verifier.verify(signature, MESSAGE)),
  });
}

/** The same verifier must also refuse another message. */
export function verifying(member: Member, verifier: Verifier): Trial {
  const signature = member.sign(MESSAGE);
  return trial({
    call: () => verifier.verify(signature, MESSAGE),
    isRight: (verdict) =>
      isValid(verdict) && !isValid(verifier.verify(signature, MESSAGE.subarray(1))),
  });
}

function joining({ join, loadMember, verifier }: Fixture): Trial {
  return trial({
    call: join,
    isRight: async (key) =>
      isValid(verifier.verify((await loadMember(key)).sign(MESSAGE), MESSAGE)),
  });
}

function signingFirst({ loadMember, verifier }: Fixture): Trial {
  return trial({
    async call() {
      const member = await loadMember();
      const signature = member.sign(MESSAGE);
      member.wipe();
      return signature;
    },
    isRight: (signature) => isValid(verifier.verify(signature, MESSAGE)),
  });
}

function verifyingFirst({ member, loadVerifier }: Fixture): Trial {
  const signature = member.sign(MESSAGE);
  return trial({
    call: async () => (await loadVerifier()).verify(signature, MESSAGE),
    isRight: isValid,
  });
}

async function scanning({ member, verifierRevoking }: Fixture): Promise<Trial> {
  // With its first byte clear, a number is below the order of either curve.
  const drawKey = () => ({ entry: randomBytes(32).fill(0, 0, 1) });
  return verifying(member, await verifierRevoking(Array.from({ length: REVOKED_KEYS }, drawKey)));
}

export function schemeBenchmarks(
  { section, curve, listName }: { section: Scheme; curve: Curve; listName: string },
  fixture: () => Promise<Fixture>,
): Benchmark[] {
  const on = (make: (fixture: Fixture) => Trial | Promise<Trial>) => async () =>
    make(await fixture());
  return [
    {
      operation: "sign",
      name: "Sign",
      detail: "With the key loaded, and no basename or list",
      prepare: on(({ member, verifier }) => signing(member, verifier)),
    },
    {
      operation: "verify",
      name: "Verify",
      detail: "With the group loaded, and no list",
      prepare: on(({ member, verifier }) => verifying(member, verifier)),
    },
    {
      operation: "load-and-sign",
      name: "Load a key and sign",
      detail: "For a device that signs once",
      prepare: on(signingFirst),
    },
    {
      operation: "load-and-verify",
      name: "Load a group and verify",
      detail: "For a verifier that sees one signature",
      prepare: on(verifyingFirst),
    },
    {
      operation: "join",
      name: "Join",
      detail: "The device's side: load the group, make a request, check the credential",
      prepare: on(joining),
    },
    {
      operation: "priv-rl-check",
      name: `${listName} entry`,
      detail: "What each revoked key adds to a verification",
      listLength: REVOKED_KEYS,
      baseline: "verify",
      prepare: on(scanning),
    },
  ].map((benchmark) => ({ section, curve, ...benchmark }));
}
