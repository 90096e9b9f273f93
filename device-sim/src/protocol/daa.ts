import type { Curve } from "../curves.js";
import { type BytesOrText, type Field, field, fieldsOf } from "./body.js";
import { daaMessageFields, daaProvisionFields, readTicks, replyOf } from "./commands.js";
import { CURVE_BYTES, DAA_BYTES, OUTCOMES } from "./constants.js";
import type {
  DaaBenchmark,
  DaaIssuer,
  DaaProvisionOptions,
  DaaSignOptions,
  ProveRequest,
} from "./daa-types.js";
import type { Result } from "./exchange.js";
import type { Command } from "./limits.js";
import { withSeed } from "./seed.js";
import type { ProvisionOutcome, Timed } from "./types.js";

type Call = <Value>(
  command: Command,
  fields: Field[],
  read: (result: Result, curve: Curve) => Value | undefined,
) => Promise<Value>;

type EndJoin = (command: Command, fields: Field[]) => Promise<void>;

/** With `groupKey`, a device of another group refuses. */
interface InGroup {
  readonly groupKey?: Uint8Array | undefined;
}

const groupFields = ({ groupKey }: InGroup) => fieldsOf({ group: groupKey }, [], ["group"]);

/**
 * A device's commands for ECC-DAA. `hello`, `respond`, `accept` and `prove` make it a
 * `SecureSigner` of the SDK.
 *
 * @example
 * await device.daa.provision({ group, issuerName: "Example", signerOnly: true });
 * const host = await createHost({ group, signer: device.daa });
 */
export class DaaDevice {
  readonly #call: Call;
  readonly #endJoin: EndJoin;

  constructor(call: Call, endJoin: EndJoin) {
    this.#call = call;
    this.#endJoin = endJoin;
  }

  async provision(options: DaaProvisionOptions): Promise<ProvisionOutcome> {
    const command = options.signerOnly ? "daaProvisionSigner" : "daaProvision";
    return withSeed(options.seed, (seed) =>
      this.#call(command, daaProvisionFields({ ...options, seed }), (result) =>
        replyOf(result).choice(OUTCOMES),
      ),
    );
  }

  /** The three steps below, with an issuer that is at hand. */
  async join(issuer: DaaIssuer): Promise<void> {
    const challenge = await issuer.challenge(await this.hello());
    const credential = await issuer.issueCredential(await this.respond({ challenge }));
    await this.accept({ credential });
  }

  /** The first call has the device make its secrets. Later ones give the same bytes. */
  hello(): Promise<Uint8Array> {
    return this.#call("daaHello", [], (result, curve) =>
      replyOf(result).bytes(CURVE_BYTES[curve].daa.hello),
    );
  }

  async respond(request: InGroup & { readonly challenge: Uint8Array }): Promise<Uint8Array> {
    const fields = [field("challenge", request.challenge), ...groupFields(request)];
    return this.#call("daaRespond", fields, (result, curve) =>
      replyOf(result).bytes(CURVE_BYTES[curve].daa.response),
    );
  }

  /** `credential` comes with its proof. */
  async accept(request: InGroup & { readonly credential: Uint8Array }): Promise<void> {
    const fields = [field("credential", request.credential), ...groupFields(request)];
    await this.#endJoin("daaAccept", fields);
  }

  /** For a whole member. */
  async sign(
    message: BytesOrText,
    options: DaaSignOptions = {},
  ): Promise<Timed & { signature: Uint8Array }> {
    return this.#call("daaSign", daaMessageFields(message, options), (result) => {
      const reply = replyOf(result);
      const ticks = readTicks(reply);
      const signature = result.output;
      return signature?.length === reply.integer(4) ? { signature, ticks } : undefined;
    });
  }

  /** For the secure signer alone: its share of a signature. */
  async prove(request: ProveRequest): Promise<Uint8Array> {
    return (await this.proveTimed(request)).proof;
  }

  async proveTimed({ blinding, message }: ProveRequest): Promise<Timed & { proof: Uint8Array }> {
    const { payload, nonce, basename, raw } = message;
    const fields = [
      field("blinding", blinding),
      ...daaMessageFields(payload, { nonce, basename, raw }),
    ];
    const pseudonyms = basename.length > 0 ? 1 : 0;
    return this.#call("daaProve", fields, (result, curve) => {
      const size = DAA_BYTES.proof + pseudonyms * CURVE_BYTES[curve].daa.point;
      const reply = replyOf(result);
      return { ticks: readTicks(reply), proof: reply.bytes(size) };
    });
  }

  benchmark(): Promise<DaaBenchmark> {
    return this.#call("daaBenchmark", [], (result) => {
      const reply = replyOf(result);
      const signing = { signWithBasename: readTicks(reply), sign: readTicks(reply) };
      const verify = readTicks(reply);
      return verify > 0 ? { ...signing, verify } : signing;
    });
  }
}
