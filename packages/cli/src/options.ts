/** The kinds of flag that commands share. */

import { Option } from "commander";
import { Failure } from "./failure.js";
import { FileArgument, type TextArgument } from "./inputs.js";

/** A flag given twice is refused: taking the last would silently drop a list or a CA. */
function singleOption<T>(
  flags: string,
  description: string,
  parse: (value: string, flag: string) => T,
): Option {
  const option = new Option(flags, description);
  const flag = option.long ?? flags;
  let isGiven = false;
  return option.argParser((value) => {
    if (isGiven) throw new Failure("usage", `${flag} is given more than once`, "give it once");
    isGiven = true;
    return parse(value, flag);
  });
}

export function fileOption(flags: string, description: string, defaultPath?: string): Option {
  const option = singleOption(flags, description, (path, flag) => new FileArgument(flag, path));
  if (defaultPath === undefined) return option;
  return option.default(new FileArgument(option.long ?? flags, defaultPath, true), defaultPath);
}

export function requiredFileOption(flags: string, description: string): Option {
  return fileOption(flags, description).makeOptionMandatory();
}

/** Two flags for one value, of which at most one may be given. */
export function textOptions(
  textFlags: string,
  fileFlags: string,
  description: string,
): [Option, Option] {
  const file = fileOption(`${fileFlags} <file>`, "the same, as the exact bytes of a file");
  const text = singleOption(`${textFlags} <text>`, description, (value, flag) => {
    // Node has already replaced any bytes that are not UTF-8, so they could not be signed as given.
    if (!value.includes("\uFFFD")) return value;
    const hint = `put the exact bytes in a file, and use ${file.long}`;
    throw new Failure("usage", `${flag} is not valid UTF-8, or holds U+FFFD`, hint);
  });
  return [text.conflicts(file.attributeName()), file];
}

export function requireMessage(argument: TextArgument | undefined, flag = "--msg"): TextArgument {
  if (argument !== undefined) return argument;
  const hint = `give ${flag} TEXT or ${flag}-file FILE; an empty message is ${flag} ""`;
  throw new Failure("usage", `${flag} is missing`, hint);
}

export const groupOption = () =>
  requiredFileOption("--group <file>", "the group public key (pubkey.bin)");
export const caOption = () =>
  fileOption("--ca <file>", "a CA certificate that must have signed the group and lists");
export const messageOptions = () => textOptions("--msg", "--msg-file", "the message, as UTF-8");
export const basenameOptions = (description: string) =>
  textOptions("--basename", "--basename-file", description);

export interface MessageFlags {
  msg?: string;
  msgFile?: FileArgument;
}

export interface BasenameFlags {
  basename?: string | undefined;
  basenameFile?: FileArgument | undefined;
}
