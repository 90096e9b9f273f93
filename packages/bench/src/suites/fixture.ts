/** A throwaway group with one member, of either scheme. */

export interface Member {
  sign(message: Uint8Array): Uint8Array;
  wipe(): void;
}

export interface Verifier {
  verify(signature: Uint8Array, message: Uint8Array): { status: string };
}

type Entries = { entry: Uint8Array }[];
type InGroup<More> = { group: Uint8Array } & More;

/** What both of the SDK's entry points have. */
interface Sdk {
  createJoin(options: InGroup<{ secret?: Uint8Array }>): Promise<{
    createRequest(challenge: Uint8Array): Uint8Array;
    exportSecret(): Uint8Array;
    finish(credential: Uint8Array): Uint8Array;
  }>;
  createMember(options: InGroup<{ key: Uint8Array }>): Promise<Member>;
  createVerifier(options: InGroup<{ privRl?: Uint8Array }>): Promise<Verifier>;
  createRevocationList(
    options: InGroup<{ kind: "privRl" }>,
  ): Promise<{ add(entries: Entries): unknown; toBytes(): Uint8Array }>;
}

interface Scheme {
  sdk: Sdk;
  issuer: { group: Uint8Array; issueKey(): Uint8Array };
  /** What the issuer asks an applicant to sign, and its credential for the request. */
  challenge: Uint8Array;
  answer(request: Uint8Array): Uint8Array;
  /** Makes those that are as fast as long use would make them, if `sdk` does not. */
  inService?: Pick<Sdk, "createMember" | "createVerifier">;
}

export async function createFixture({ sdk, issuer, challenge, answer, inService = sdk }: Scheme) {
  const { group } = issuer;
  const key = issuer.issueKey();
  // The issuer answers beforehand: its credential fits any request with the same secret.
  const applicant = await sdk.createJoin({ group });
  const secret = applicant.exportSecret();
  const credential = answer(applicant.createRequest(challenge));
  return {
    key,
    member: await inService.createMember({ group, key }),
    verifier: await inService.createVerifier({ group }),
    /** The device's side, which gives a key. */
    async join() {
      const join = await sdk.createJoin({ group, secret });
      join.createRequest(challenge);
      return join.finish(credential);
    },
    loadMember: (other = key) => sdk.createMember({ group, key: other }),
    loadVerifier: () => sdk.createVerifier({ group }),
    async verifierRevoking(entries: Entries) {
      const list = await sdk.createRevocationList({ kind: "privRl", group });
      list.add(entries);
      return inService.createVerifier({ group, privRl: list.toBytes() });
    },
  };
}

export type Fixture = Awaited<ReturnType<typeof createFixture>>;
