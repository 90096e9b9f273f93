import { areEqual } from "../bytes.js";
import { checkCurve } from "../check.js";
import { MAC_KEY_BYTES, SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import { type Curve, isTpmCurve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { explainCurves } from "../files/mismatch.js";
import { type Bytes, type BytesOrText, type GroupOptions, toBytes } from "../inputs.js";
import { copyOf } from "../secret.js";
import { check } from "./check.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { readHello, toIssued, toResponse } from "./join-messages.js";
import { pseudonymSizeOf, putMessage, type SignOptions, toMessage } from "./message.js";
import { checkOptions } from "./options.js";
import type { SecureSigner, SignerMessage } from "./secure-signer.js";
import { readStored, writeStored } from "./stored.js";
import { Turns } from "./turns.js";

export interface HostOptions extends GroupOptions {
  signer: SecureSigner;
  /** From `exportState`, of a host that has joined. */
  state?: Bytes | undefined;
}

/** An `Issuer`, or whatever carries these two calls to one. */
export interface JoinChannel {
  challenge(hello: Uint8Array): Bytes | Promise<Bytes>;
  issueCredential(response: Uint8Array): Bytes | Promise<Bytes>;
}

function toSigner(value: unknown, curve: Curve): SecureSigner {
  if (["hello", "respond", "prove"].some((name) => typeof Object(value)[name] !== "function")) {
    throw new TypeError("signer must be a SecureSigner, with the methods hello, respond and prove");
  }
  const signer = value as SecureSigner;
  if (signer.curve === undefined || signer.curve === curve) return signer;
  const remedy = `give createSoftwareSigner the option curve: "${curve}"`;
  throw new AnonattestError("file-curve", {
    input: "signer",
    ...explainCurves("the signer is", signer.curve, curve),
    hint: isTpmCurve(curve) ? remedy : `no TPM has this curve: use a device, or ${remedy}`,
  });
}

/** The part of a member that holds the credential. It cannot sign without its signer. */
export class Host {
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #group: Group;
  readonly #signer: SecureSigner;
  readonly #turns = new Turns();
  #hello: Uint8Array | undefined;
  #credential: Uint8Array | undefined;

  /** @internal */
  static async load(workspace: DaaWorkspace, options: HostOptions): Promise<Host> {
    const group = new Group(workspace, options);
    const host = new Host(group, toSigner(options.signer, group.curve));
    if (options.state === undefined) {
      group.checkProven();
      return host;
    }
    const { credential } = readStored("hostState", toBytes(options.state, "state"), "state", group);
    group.checkCredential(credential, "state");
    await host.#adopt(copyOf(credential));
    return host;
  }

  /** @internal */
  constructor(group: Group, signer: SecureSigner) {
    this.#group = group;
    this.#signer = signer;
    this.groupId = group.hexId;
    this.curve = group.curve;
  }

  get isJoined(): boolean {
    return this.#credential !== undefined;
  }

  /** Makes the three steps below. A failure leaves any earlier credential in force. */
  async join(issuer: JoinChannel): Promise<void> {
    const challenge = await issuer.challenge(await this.hello());
    await this.accept(await issuer.issueCredential(await this.respond(challenge)));
  }

  /** The message that opens a join. */
  async hello(): Promise<Uint8Array> {
    return this.#inJoin(async (hello) => hello.slice());
  }

  /** The answer to the issuer's challenge. */
  async respond(challenge: Bytes): Promise<Uint8Array> {
    const asked = toBytes(challenge, "challenge").slice();
    checkCurve(asked, "challenge", { kind: "joinChallenge", scheme: "daa", curve: this.curve });
    const { key, bare } = this.#group;
    return this.#inJoin(async (hello) => {
      const request = { groupKey: key.slice(), group: bare.slice(), challenge: asked.slice() };
      return this.#checkResponse(await this.#signer.respond(request), hello, asked);
    });
  }

  /** Ends the join, if the group's issuer made the credential for the signer's key. */
  async accept(credential: Bytes): Promise<void> {
    const issued = toIssued(credential, this.curve);
    return this.#inJoin((hello) => {
      this.#group.checkCredential(issued, "credential", hello);
      return this.#adopt(issued);
    });
  }

  /** Rejects with the reason "signer-proof" rather than release a signature that would not verify. */
  async sign(message: BytesOrText, options: SignOptions = {}): Promise<Uint8Array> {
    const { payload, nonce, basename, raw } = toMessage(message, options);
    const signed = {
      payload: payload.slice(),
      nonce: nonce.slice(),
      basename: basename.slice(),
      raw,
    };
    return this.#turns.take(async () => {
      const { randomized, blinding } = this.#randomize();
      try {
        const groupId = this.#group.id.slice();
        const request = { blinding, randomized: randomized.slice(), groupId, message: signed };
        return this.#assemble(randomized, await this.#signer.prove(request), signed);
      } finally {
        blinding.fill(0);
      }
    });
  }

  /** What to store between runs. It cannot sign, but its issuer would recognise it. */
  exportState(): Uint8Array {
    return writeStored("hostState", this.curve, {
      groupId: this.#group.id,
      credential: this.#joined(),
    });
  }

  #inJoin<T>(step: (hello: Uint8Array) => Promise<T>): Promise<T> {
    this.#group.checkProven();
    return this.#turns.take(async () => {
      if (!this.#hello) {
        const hello = toBytes(await this.#signer.hello(), "hello").slice();
        readHello(this.#group.workspace, hello);
        this.#hello = hello;
      }
      return step(this.#hello);
    });
  }

  async #adopt(credential: Uint8Array): Promise<void> {
    await this.#signer.accept?.({
      groupKey: this.#group.key.slice(),
      credential: credential.slice(),
    });
    this.#credential = credential;
  }

  #joined(): Uint8Array {
    if (!this.#credential) throw new AnonattestError("not-joined");
    return this.#credential;
  }

  /** Builds the response again from its proof. Only the tag is beyond a host, which lacks its key. */
  #checkResponse(answer: unknown, hello: Uint8Array, challenge: Uint8Array): Uint8Array {
    const { response, untagged, proof } = toResponse(answer, this.curve);
    const { workspace, prepared } = this.#group;
    const expected = workspace.call([prepared], (core) => {
      const rebuilt = workspace.reserve(response.length);
      const result = core.anonattest_daa_tpm_join_response(
        rebuilt,
        prepared.address,
        workspace.putSpan(hello),
        workspace.putSpan(challenge),
        workspace.put(proof),
        workspace.put(new Uint8Array(MAC_KEY_BYTES)),
      );
      check(result, "signer");
      return workspace.take(rebuilt, untagged.length);
    });
    if (!areEqual(expected, untagged))
      throw new AnonattestError("signer-proof", { input: "signer" });
    return response;
  }

  #randomize() {
    const credential = this.#joined();
    const { CREDENTIAL_BYTES } = SIZES[this.curve];
    const { workspace } = this.#group;
    return workspace.callWithSecrets([], (core) => {
      const randomized = workspace.reserve(CREDENTIAL_BYTES);
      const blinding = workspace.reserve(SCALAR_BYTES);
      check(
        core.anonattest_daa_randomize(
          randomized,
          blinding,
          workspace.put(credential),
          workspace.putEntropy(),
        ),
      );
      return {
        randomized: workspace.take(randomized, CREDENTIAL_BYTES),
        blinding: workspace.take(blinding, SCALAR_BYTES),
      };
    });
  }

  #assemble(randomized: Uint8Array, proof: unknown, message: SignerMessage): Uint8Array {
    const proofBytes = toBytes(proof, "proof");
    const size = SIZES[this.curve].SIGNATURE_BYTES + pseudonymSizeOf(message, this.curve);
    const { workspace, id } = this.#group;
    return workspace.call([], (core) => {
      const signature = workspace.reserve(size);
      const result = core.anonattest_daa_assemble(
        signature,
        workspace.put(randomized),
        workspace.putSpan(proofBytes),
        workspace.put(id),
        putMessage(workspace, message),
      );
      check(result, "signer");
      return workspace.take(signature, size);
    });
  }
}

/**
 * A member whose key stays in a secure signer. To join, it needs the group with the issuer's proof.
 *
 * @example
 * const host = await createHost({ group, ca, signer });
 * await host.join(issuer);
 * const signature = await host.sign(message, { nonce });
 */
export async function createHost(options: HostOptions): Promise<Host> {
  checkOptions(options, "createHost", ["group", "ca", "signer", "state"]);
  return withWorkspace(options, Host.load);
}
