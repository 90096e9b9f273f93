import { type AllowListFlags, allowListOptions } from "../../allow-list.js";
import type { CommandDefinition } from "../../command.js";
import type { FileArgument } from "../../inputs.js";
import { bytesOptions, countOption, jsonOption } from "../../options.js";
import { withStatusOnFailure } from "../../verdicts.js";
import { textOption } from "../operator/flags.js";
import {
  authorityOption,
  type ServerFlags,
  type SignerFlags,
  signerOptions,
  stateOption,
} from "./flags.js";

export interface AttestFlags extends ServerFlags, SignerFlags, AllowListFlags {
  audience?: string;
  nonce?: string;
  payload?: string;
  payloadFile?: FileArgument;
  payloadHex?: Uint8Array;
  payloadBase64?: Uint8Array;
  maxSigRlEntries?: number;
}

const MOST_SIG_RL_ENTRIES = 100_000;

export const attest: CommandDefinition<AttestFlags> = {
  name: "attest",
  summary: "prove to an authority that this device is an unrevoked member",
  options: [
    stateOption("the file that enrol made"),
    authorityOption(),
    textOption("--audience <text>", "the relying party: the token's aud"),
    textOption("--nonce <text>", "the relying party's: the token's nonce"),
    ...bytesOptions("--payload", "what the device reports, as UTF-8"),
    ...allowListOptions("in place of those that enrol allowed; repeatable"),
    countOption(
      "--max-sig-rl-entries <count>",
      "refuse a longer SigRL (default: 1000)",
      "a number of entries",
      MOST_SIG_RL_ENTRIES,
    ),
    jsonOption(),
    ...signerOptions(),
  ],
  help: `
The first line of the output is the status, which sets the exit code as in
verify. If it is valid, the last line has the JWT for the relying party.

Example:
  anonattest attest --server http://127.0.0.1:8080 --state lamp.json \\
    --audience shop.example --payload "21.5 C"`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, flags.json, async () =>
      (await import("../../agent/attesting.js")).runAttest(flags, inputs),
    ),
};
