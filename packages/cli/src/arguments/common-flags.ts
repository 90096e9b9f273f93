/** The flags that mean the same in every command. */

import { CURVES } from "@anonattest/sdk/epid";
import { Option } from "commander";
import { Failure } from "../failure.js";
import type { FileArgument, TextArgument } from "../files/argument.js";
import { type NonceArgument, SCHEME_NAMES } from "../schemes/scheme.js";
import {
  bytesOptions,
  choiceOption,
  fileOption,
  requiredFileOption,
  singleOption,
} from "./options.js";

export interface EnvelopeFlags {
  nonce?: NonceArgument;
  raw?: boolean;
}

export interface MessageFlags {
  msg?: string;
  msgFile?: FileArgument;
  msgHex?: Uint8Array;
  msgBase64?: Uint8Array;
}

export interface BasenameFlags {
  basename?: string | undefined;
  basenameFile?: FileArgument | undefined;
  basenameHex?: Uint8Array;
  basenameBase64?: Uint8Array;
}

export const groupOption = () =>
  requiredFileOption("--group <file>", "the group public key (pubkey.bin)");

export const keyOption = () => fileOption("--key <file>", "the member's private key");

export const caOption = () =>
  fileOption("--ca <file>", "a CA certificate that must have signed the group and lists");

export const messageOptions = () => bytesOptions("--msg", "the message, as UTF-8");

export const basenameOptions = (description: string) => bytesOptions("--basename", description);

export const listOptions = () => [
  fileOption("--priv-rl <file>", "revoked keys (DAA: the rogue list)"),
  fileOption("--sig-rl <file>", "EPID: revoked signatures"),
  fileOption("--group-rl <file>", "EPID: revoked groups"),
  fileOption("--verifier-rl <file>", "revoked pseudonyms (needs the basename)"),
];

export const schemeOption = (description: string) =>
  choiceOption("--scheme <name>", description, SCHEME_NAMES);

export const curveOption = (description = "fp256bn (default) or bls12-381") =>
  choiceOption("--curve <name>", description, CURVES);

export const jsonOption = () => new Option("--json", "print one JSON object");

export function envelopeNonceOption(flag: string, description: string): Option {
  return singleOption(`${flag} <hex>`, description, (text): NonceArgument => ({ flag, text }));
}

/** ECC-DAA wraps a message in an envelope with a nonce. EPID does not. */
export function envelopeOptions(): Option[] {
  return [
    envelopeNonceOption("--nonce", "DAA: the verifier's nonce (default: empty)"),
    new Option("--raw", "DAA: leave out the envelope, as Xaptum's ecdaa does"),
  ];
}

export function requireMessage(argument: TextArgument | undefined, flag = "--msg"): TextArgument {
  if (argument !== undefined) return argument;
  const hint = `give ${flag} TEXT, ${flag}-file, ${flag}-hex or ${flag}-base64; an empty message is ${flag} ""`;
  throw new Failure("usage", `${flag} is missing`, hint);
}

export function messageOf(flags: MessageFlags): TextArgument {
  return requireMessage(flags.msg ?? flags.msgFile ?? flags.msgHex ?? flags.msgBase64);
}

export function basenameOf(flags: BasenameFlags): TextArgument | undefined {
  return flags.basename ?? flags.basenameFile ?? flags.basenameHex ?? flags.basenameBase64;
}
