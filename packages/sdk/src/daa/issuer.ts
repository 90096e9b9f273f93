import { RSA_CHALLENGE_BYTES, SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import {
  type Bytes,
  type BytesOrText,
  type GroupOptions,
  hexToBytes,
  textToBytes,
  toBytes,
  toFixedBytes,
  viewOf,
} from "../inputs.js";
import { ListsInForce } from "../lists/in-force.js";
import type { Result } from "../runtime/abi.js";
import type { Address } from "../runtime/workspace.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { ADMISSION_OPTIONS, type AdmissionOptions, toAdmission } from "./admission.js";
import { MemoryStore } from "./challenges.js";
import { check } from "./check.js";
import { type Core, type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { fingerprintOf, joinIdOf, readHello, toResponse } from "./join-messages.js";
import { checkOptions } from "./options.js";
import { writeStored } from "./stored.js";

export interface NewIssuerOptions extends AdmissionOptions {
  /** The default is the curve of `group`, or else "fp256bn". */
  curve?: Curve | undefined;
  /** The rogue list: keys that may not join. */
  privRl?: Bytes | undefined;
}

export interface IssuerOptions extends NewIssuerOptions, GroupOptions {
  /** From `exportKey`. */
  key: Bytes;
}

type IssuerFiles = Pick<IssuerOptions, "group" | "ca" | "key">;
type Issue = (core: Core, issued: Address, issuer: Address, rogueList: Address) => Result;

/** P1. A key that joins is a multiple of it, so the rogue list is indexed for it. */
const GENERATORS: Record<Curve, string> = {
  fp256bn: `04${"1".padStart(64, "0")}${"2".padStart(64, "0")}`,
  "bls12-381":
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
};

export class Issuer extends Wipeable {
  /** The bare group key, with its proof unless it was loaded without. Have a CA sign it. */
  readonly group: Uint8Array;
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #group: Group;
  readonly #admission: ReturnType<typeof toAdmission>;
  readonly #issuer: Secret;
  readonly #key: Secret;
  readonly #lists: ListsInForce<Core>;

  /** @internal */
  constructor(workspace: DaaWorkspace, files: IssuerFiles, options: NewIssuerOptions) {
    super();
    const key = toBytes(files.key, "key");
    const group = new Group(workspace, files);
    this.#admission = toAdmission(options);
    this.#group = group;
    this.curve = group.curve;
    const base = hexToBytes(GENERATORS[this.curve], "P1", SIZES[this.curve].POINT_BYTES);
    this.#lists = new ListsInForce(group, { base });
    this.#lists.update({ privRl: options.privRl });
    this.#issuer = workspace.callWithSecrets([group.prepared], (core) => {
      const size = core.anonattest_daa_issuer_size();
      const issuer = workspace.reserve(size);
      const result = core.anonattest_daa_issuer_load(
        issuer,
        size,
        group.prepared.address,
        workspace.putSpan(key),
      );
      check(result, "key", key, { kind: "issuerKey", curve: group.curve });
      return new Secret(workspace.take(issuer, size));
    });
    this.#key = new Secret(copyOf(key));
    this.group = group.bare.slice();
    this.groupId = group.hexId;
  }

  /** Replaces the rogue list, by the rules of a verifier's `update`. */
  update(lists: Pick<IssuerOptions, "privRl">): void {
    checkOptions(lists, "update", ["privRl"]);
    this.#lists.update({ privRl: lists.privRl });
  }

  /** If `admit` trusts the hello's endorsement key: a challenge that only its holder can open. */
  async challenge(hello: Bytes): Promise<Uint8Array> {
    const { admit, milliseconds, store } = this.#admission;
    if (!admit) throw new AnonattestError("admit-missing");
    const helloBytes = toBytes(hello, "hello").slice();
    const { bytes, kind, signingKey } = readHello(this.#group.workspace, helloBytes);
    const fingerprint = await fingerprintOf(bytes);
    const applicant = { signingKey: await fingerprintOf(signingKey) };
    if ((await admit({ bytes, kind, fingerprint }, applicant)) !== true) {
      const explanation = `the issuer does not admit the endorsement key ${fingerprint}`;
      throw new AnonattestError("endorsement-unknown", { input: "hello", explanation });
    }

    const size = kind === "rsa2048" ? RSA_CHALLENGE_BYTES : SIZES[this.curve].CHALLENGE_BYTES;
    const { challenge, pending } = this.#seal(helloBytes, size);
    try {
      await store.put({
        id: joinIdOf(challenge, this.curve),
        pending,
        expiresAt: Date.now() + milliseconds,
      });
    } catch (error) {
      pending.fill(0);
      throw error;
    }
    return challenge;
  }

  /** The credential and its proof. A response spends its challenge, whether or not it holds. */
  async issueCredential(response: Bytes): Promise<Uint8Array> {
    const answer = toResponse(response, this.curve).response;
    const join = await this.#admission.store.take(joinIdOf(answer, this.curve));
    if (!join) throw new AnonattestError("join-nonce", { input: "response" });
    const stored = viewOf(join.pending, "pending");
    const { workspace } = this.#group;
    try {
      const pending = toFixedBytes(stored, "pending", SIZES[this.curve].PENDING_BYTES);
      if (!(Date.now() < join.expiresAt)) {
        const explanation = "the response came after its challenge had expired";
        throw new AnonattestError("join-nonce", { input: "response", explanation });
      }
      return this.#issue("response", answer, (core, issued, issuer, rogueList) =>
        core.anonattest_daa_issue_credential(
          issued,
          workspace.put(pending),
          issuer,
          workspace.putSpan(answer),
          rogueList,
          workspace.putEntropy(),
        ),
      );
    } finally {
      stored.fill(0);
    }
  }

  /**
   * The same for Xaptum's bare request on `text`. Nothing in it tells who made it, and `admit` is
   * not asked: authenticate the sender, and accept each text once.
   */
  issueForRequest(request: Bytes, text: BytesOrText): Uint8Array {
    const requestBytes = toBytes(request, "request");
    const textBytes = textToBytes(text, "text");
    const { workspace } = this.#group;
    return this.#issue("request", requestBytes, (core, issued, issuer, rogueList) =>
      core.anonattest_daa_issue_for_request(
        issued,
        issuer,
        workspace.putSpan(requestBytes),
        workspace.putSpan(textBytes),
        rogueList,
        workspace.putEntropy(),
      ),
    );
  }

  /** A member key file, with no join. Whoever keeps a copy can recognise and forge its signatures. */
  issueKey(): Uint8Array {
    const { workspace, id, curve } = this.#group;
    const { ISSUED_BYTES } = SIZES[curve];
    return workspace.callWithSecrets([], (core) => {
      const key = workspace.reserve(SCALAR_BYTES);
      const issued = workspace.reserve(ISSUED_BYTES);
      const issuer = workspace.put(this.#issuer.bytes);
      check(core.anonattest_daa_issue_key(key, issued, issuer, workspace.putEntropy()));
      return writeStored("key", curve, {
        groupId: id,
        secret: workspace.view(key, SCALAR_BYTES),
        credential: workspace.view(issued, ISSUED_BYTES),
      });
    });
  }

  /** A copy of the issuer key. */
  exportKey(): Uint8Array {
    return copyOf(this.#key.bytes);
  }

  override wipe(): void {
    this.#issuer.wipe();
    this.#key.wipe();
    const { store } = this.#admission;
    if (store instanceof MemoryStore) store.wipe();
  }

  #seal(hello: Uint8Array, size: number) {
    const { workspace, curve } = this.#group;
    const { PENDING_BYTES } = SIZES[curve];
    return workspace.callWithSecrets([], (core) => {
      const challenge = workspace.reserve(size);
      const pending = workspace.reserve(PENDING_BYTES);
      const result = core.anonattest_daa_issuer_challenge(
        challenge,
        pending,
        workspace.put(this.#issuer.bytes),
        workspace.putSpan(hello),
        workspace.putEntropy(),
      );
      check(result, "hello");
      return {
        challenge: workspace.take(challenge, size),
        pending: workspace.take(pending, PENDING_BYTES),
      };
    });
  }

  #issue(input: string, given: Uint8Array, issue: Issue): Uint8Array {
    const { workspace, curve } = this.#group;
    const { ISSUED_BYTES } = SIZES[curve];
    return workspace.callWithSecrets(this.#lists.use(), (core) => {
      const issued = workspace.reserve(ISSUED_BYTES);
      const issuer = workspace.put(this.#issuer.bytes);
      check(issue(core, issued, issuer, this.#lists.open("privRl", core)), input, given, { curve });
      return workspace.take(issued, ISSUED_BYTES);
    });
  }
}

function createGroup(workspace: DaaWorkspace, options: NewIssuerOptions): Issuer {
  const { ISSUER_PUBLIC_BYTES, ISSUER_KEY_BYTES } = SIZES[workspace.curve];
  const files = workspace.callWithSecrets([], (core) => {
    const group = workspace.reserve(ISSUER_PUBLIC_BYTES);
    const key = workspace.reserve(ISSUER_KEY_BYTES);
    check(core.anonattest_daa_group_create(group, key, workspace.putEntropy()));
    return {
      group: workspace.take(group, ISSUER_PUBLIC_BYTES),
      key: workspace.take(key, ISSUER_KEY_BYTES),
    };
  });
  try {
    return new Issuer(workspace, files, options);
  } finally {
    files.key.fill(0);
  }
}

/**
 * Creates a new group or, given `group` and `key`, loads the issuer of an existing one.
 *
 * @example
 * const issuer = await createIssuer({ admit: ({ fingerprint }) => allowed.has(fingerprint) });
 */
export async function createIssuer(
  options: NewIssuerOptions | IssuerOptions = {},
): Promise<Issuer> {
  const fileNames = ["group", "key", "ca"];
  checkOptions(options, "createIssuer", [...fileNames, "curve", "privRl", ...ADMISSION_OPTIONS]);
  // The names decide, not their values: a key that failed to arrive must not make a new group.
  if (!fileNames.some((name) => name in options)) return withWorkspace(options, createGroup);
  return withWorkspace(
    options as IssuerOptions,
    (workspace, given) => new Issuer(workspace, given, given),
  );
}
