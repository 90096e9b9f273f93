import {
  type Curve,
  createCa,
  createIssuer,
  createJoin,
  createMember,
  createRevocationList,
  createVerifier,
  LIMITS,
  type MemberOptions,
  type VerifierOptions,
} from "@anonattest/sdk/epid";
import { type Benchmark, once } from "../benchmark.js";
import { createFixture } from "./fixture.js";
import { MESSAGE, schemeBenchmarks, signing, verifying } from "./scheme.js";

/** A multiple of the four entries that the core takes at a time. */
const REVOKED_SIGNATURES = 24;

/** The SDK builds tables on these uses. Left to the clock, that could fall among the batches. */
export const USES_TO_BUILD_TABLES = { member: 3, verifier: 129 };

async function memberWithTables(options: MemberOptions) {
  const member = await createMember(options);
  for (let use = 0; use < USES_TO_BUILD_TABLES.member; use++) member.sign(MESSAGE);
  return member;
}

/** An empty signature counts as a use, and is refused at once. */
async function verifierWithTables(options: VerifierOptions) {
  const verifier = await createVerifier(options);
  for (let use = 0; use < USES_TO_BUILD_TABLES.verifier; use++) {
    verifier.verify(new Uint8Array(), MESSAGE);
  }
  return verifier;
}

async function createGroup(curve: Curve) {
  const issuer = await createIssuer({ curve });
  const challenge = issuer.createNonce();
  const fixture = await createFixture({
    sdk: { createJoin, createMember, createVerifier, createRevocationList },
    issuer,
    challenge,
    answer: (request) => issuer.issueCredential(request, challenge),
    inService: { createMember: memberWithTables, createVerifier: verifierWithTables },
  });
  return { ...fixture, issuer };
}

/** The most entries that keep a file within its limit, from its size with none and with some. */
function entriesWithin(limit: number, empty: Uint8Array, filled: Uint8Array): number {
  return Math.floor(((limit - empty.length) * REVOKED_SIGNATURES) / (filled.length - empty.length));
}

async function withSigRl({ issuer, key, member }: Awaited<ReturnType<typeof createGroup>>) {
  const { group } = issuer;
  const revoked = await createMember({ group, key: issuer.issueKey() });
  const list = await createRevocationList({ kind: "sigRl", group });
  const ca = await createCa({ curve: issuer.curve });
  const empty = ca.signList(list);
  list.add(Array.from({ length: REVOKED_SIGNATURES }, () => ({ signature: revoked.sign("") })));
  const sigRl = list.toBytes();
  const prover = await memberWithTables({ group, key, sigRl });
  const maxEntries = Math.min(
    entriesWithin(LIMITS.sigRl, empty, ca.signList(list)),
    entriesWithin(LIMITS.signature, member.sign(MESSAGE), prover.sign(MESSAGE)),
  );
  return { prover, verifier: await verifierWithTables({ group, sigRl }), maxEntries };
}

export function epidBenchmarks(curve: Curve): Benchmark[] {
  const fixture = once(() => createGroup(curve));
  const listed = once(async () => withSigRl(await fixture()));
  const ofSigRl = (makeTrial: typeof signing) => ({
    section: "epid" as const,
    curve,
    listLength: REVOKED_SIGNATURES,
    async prepare() {
      const { prover, verifier, maxEntries } = await listed();
      return { ...makeTrial(prover, verifier), maxEntries };
    },
  });
  return [
    ...schemeBenchmarks({ section: "epid", curve, listName: "PrivRL" }, fixture),
    {
      ...ofSigRl(signing),
      operation: "sig-rl-prove",
      name: "SigRL entry, to prove",
      detail: "What each revoked signature adds to signing",
      baseline: "sign",
    },
    {
      ...ofSigRl(verifying),
      operation: "sig-rl-check",
      name: "SigRL entry, to check",
      detail: "What each revoked signature adds to a verification",
      baseline: "verify",
    },
  ];
}
