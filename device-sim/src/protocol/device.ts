import type { Curve } from "../curves.js";
import type { Link } from "../link.js";
import { Turns } from "../turns.js";
import { type BytesOrText, captured, type Field, field, fieldsOf } from "./body.js";
import { provisionFields, readSigned, readTicks, readVerdict, replyOf } from "./commands.js";
import { CODES, COMMANDS, CURVE_BYTES, FIELD_BYTES, LISTS, OUTCOMES } from "./constants.js";
import { checkCurve, explainOtherCurve } from "./curve-check.js";
import { DaaDevice } from "./daa.js";
import { DeviceError } from "./errors.js";
import type { Result } from "./exchange.js";
import { type Identity, readIdentity, readStoredList, type StoredList } from "./identity.js";
import { type Command, checkLimits, type Profile, workMsOf } from "./limits.js";
import { withSeed } from "./seed.js";
import { type DeviceOptions, Session } from "./session.js";
import type {
  Benchmark,
  DeviceVerdict,
  JoinRequest,
  ProvisionOptions,
  ProvisionOutcome,
  Signed,
  SignOptions,
  Timed,
  VerifyOptions,
} from "./types.js";

/** Firmware of a curve that is new gets the default's files, and refuses them itself. */
const profileOf = ({ curve, limits }: Identity): Profile => ({
  curve: curve === "unknown" ? "fp256bn" : curve,
  limits: { ...limits },
});

/**
 * The firmware at the other end of a link. Calls run one at a time, in the order they were made,
 * and copy their arguments at once. The first call also identifies the device, to learn its curve
 * and its limits.
 *
 * @example
 * const device = new Device(await createSimulator({ accelerator: "engine" }));
 * await device.provision({ ca, group, key });
 * const { signature } = await device.sign("hello");
 */
export class Device {
  /** The commands for ECC-DAA. The methods below are for EPID, but for `identify` and `close`. */
  readonly daa = new DaaDevice(
    (command, fields, read) => this.#call(command, fields, read),
    (command, fields) => this.#endJoin(command, fields),
  );
  readonly #link: Link;
  readonly #session: Session;
  readonly #turns = new Turns();
  #isClosed = false;
  #profile: Profile | undefined;
  #storedEntries = 0;

  constructor(link: Link, options?: DeviceOptions) {
    this.#link = link;
    this.#session = new Session(link, options);
  }

  identify(): Promise<Identity> {
    return this.#inTurn(() => this.#identify());
  }

  /** Sets the terms: the CA, the group, the basenames and the floor. */
  async provision(options: ProvisionOptions): Promise<ProvisionOutcome> {
    return withSeed(options.seed, (seed) =>
      this.#call("provision", provisionFields({ ...options, seed }), (result) =>
        replyOf(result).choice(OUTCOMES),
      ),
    );
  }

  /** Answers the issuer's 32-byte nonce. Without one, it gives the latest request again. */
  async requestJoin(nonce?: Uint8Array): Promise<JoinRequest> {
    return this.#call("joinRequest", fieldsOf({ nonce }, [], ["nonce"]), (result, curve) => {
      const reply = replyOf(result);
      const { plainRequest } = CURVE_BYTES[curve].epid;
      return { nonce: reply.bytes(FIELD_BYTES.nonce), request: reply.bytes(plainRequest) };
    });
  }

  /** The device checks the issuer's credential, and forms its key. */
  async finishJoin(credential: Uint8Array): Promise<void> {
    const fields = [field("credential", credential)];
    await this.#endJoin("joinFinish", fields);
  }

  /** The list must be signed by the device's CA. If it is refused, the old one stays in force. */
  async loadSigRl(sigRl: Uint8Array): Promise<StoredList> {
    return this.#call("loadSigRl", [field("sigRl", sigRl)], (result) => {
      const list = readStoredList(replyOf(result, "sigRl"));
      this.#storedEntries = list.entries;
      return list;
    });
  }

  /** Does nearly all the work of the next signature under this basename. */
  async presign(options: SignOptions = {}): Promise<Timed> {
    const fields = fieldsOf(options, [], ["basename"]);
    return this.#call("presign", fields, (result) => ({ ticks: readTicks(replyOf(result)) }));
  }

  /** Rejects with the code "revoked-signature" if the device is on its SigRL. */
  async sign(message: BytesOrText, options: SignOptions = {}): Promise<Signed> {
    const fields = [field("message", message), ...fieldsOf(options, [], ["basename"])];
    return this.#call("sign", fields, readSigned);
  }

  /** It needs no provisioning, and uses nothing that the device has stored. */
  async verify(options: VerifyOptions): Promise<DeviceVerdict> {
    const fields = fieldsOf(
      options,
      ["group", "signature", "message"],
      ["ca", "basename", ...LISTS],
    );
    const signature = field("signature", options.signature)[1].slice();
    return this.#call("verify", fields, (result, curve) => {
      const verdict = readVerdict(result);
      const explanation = explainOtherCurve("signature", signature, curve);
      return explanation && verdict.status === "malformed" ? { ...verdict, explanation } : verdict;
    });
  }

  benchmark(): Promise<Benchmark> {
    return this.#call("benchmark", [], (result) => {
      const reply = replyOf(result);
      const next = () => readTicks(reply);
      return { sign: next(), presign: next(), onlineSign: next(), verify: next() };
    });
  }

  /** Rejects as `loadSigRl` or `sign` would if these are too large, without sending them. */
  async checkSizes(
    inputs: SignOptions & { message?: BytesOrText | undefined; sigRl?: Uint8Array | undefined },
  ): Promise<void> {
    const { sigRl, ...signed } = inputs;
    const listFields = captured(fieldsOf({ sigRl }, [], ["sigRl"])).fields;
    const signedFields = fieldsOf(signed, [], ["message", "basename"]);
    const profile = await this.#inTurn(() => this.#knownProfile());
    checkCurve(listFields, profile.curve);
    checkLimits("loadSigRl", listFields, profile);
    checkLimits("sign", signedFields, profile);
  }

  /** Closes the link at once. Calls that have not finished reject. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#link.close();
  }

  async #identify(): Promise<Identity> {
    const identity = readIdentity(await this.#session.greet());
    this.#profile = profileOf(identity);
    this.#storedEntries = identity.sigRl?.entries ?? 0;
    return identity;
  }

  async #knownProfile(): Promise<Profile> {
    return this.#profile ?? profileOf(await this.#identify());
  }

  async #endJoin(command: Command, fields: Field[]): Promise<void> {
    let wasJoining = false;
    const noteState = async () => {
      wasJoining = (await this.#identify()).state === "joining";
    };
    // If it became a member meanwhile, it is refusing a copy of the request that succeeded.
    const read = (result: Result) =>
      (wasJoining && result.code === CODES["key-present"]) || replyOf(result, "credential");
    await this.#call(command, fields, read, noteState);
  }

  #call<Value>(
    command: Command,
    given: Field[],
    read: (result: Result, curve: Curve) => Value | undefined,
    beforehand?: () => Promise<void>,
  ): Promise<Value> {
    const { body, fields } = captured(given);
    return this.#inTurn(async () => {
      await beforehand?.();
      const profile = await this.#knownProfile();
      const { curve } = profile;
      checkCurve(fields, curve);
      checkLimits(command, fields, profile);
      return this.#session.request({
        command: COMMANDS[command],
        body,
        workMs: workMsOf(command, fields, curve, this.#storedEntries),
        read: (result) => read(result, curve),
      });
    }).finally(() => body.fill(0));
  }

  #inTurn<Value>(action: () => Promise<Value>): Promise<Value> {
    const refuseIfClosed = () => {
      if (this.#isClosed) throw new DeviceError("closed");
    };
    return this.#turns.take(async () => {
      refuseIfClosed();
      try {
        return await action();
      } catch (error) {
        refuseIfClosed();
        throw error;
      }
    });
  }
}
