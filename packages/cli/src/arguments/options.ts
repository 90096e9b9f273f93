/** The kinds of flag that commands share. */

import { Option } from "commander";
import { decodeArgument } from "../decode-argument.js";
import { Failure } from "../failure.js";
import { FileArgument, STANDARD_STREAM } from "../files/argument.js";

/** A flag given twice is refused: taking the last would silently drop a list or a CA. */
export function singleOption<T>(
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

/** A flag that collects a value each time it is given. */
export function repeatedOption<T>(
  flags: string,
  description: string,
  parse: (value: string, flag: string) => T,
): Option {
  const option = new Option(flags, description);
  return option.argParser((value, earlier: T[] = []) => [
    ...earlier,
    parse(value, option.long ?? flags),
  ]);
}

/** One of a few words, in any case. */
export function choiceOption(
  flags: string,
  description: string,
  choices: readonly string[],
): Option {
  return singleOption(flags, description, (value, flag) => {
    if (choices.includes(value.toLowerCase())) return value.toLowerCase();
    throw new Failure("usage", `${flag} has no such choice`, `give ${choices.join(" or ")}`);
  });
}

/** A whole number from `least` to `most`. `what` names it in the error. */
export function countOption(
  flags: string,
  description: string,
  what: string,
  most: number,
  least = 0,
): Option {
  return singleOption(flags, description, (value, flag) => {
    const count = /^\d+$/.test(value) ? Number(value) : Number.NaN;
    if (count >= least && count <= most) return count;
    throw new Failure("usage", `${flag} is not ${what}`, `give ${least} to ${most}`);
  });
}

const SECONDS_BY_UNIT = { d: 86_400, h: 3600, m: 60, s: 1 };

function showDuration(seconds: number): string {
  const units = Object.entries(SECONDS_BY_UNIT);
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["s", 1];
  return `${seconds / size}${unit}`;
}

/** Gives seconds, from "90s", "15m", "12h", "7d" or a bare number of them. */
export function durationOption(
  flags: string,
  description: string,
  mostSeconds: number,
  leastSeconds = 1,
): Option {
  return singleOption(flags, description, (value, flag) => {
    const [, count, unit = "s"] = /^(\d+)([smhd])?$/.exec(value) ?? [];
    const seconds = Number(count) * SECONDS_BY_UNIT[unit as keyof typeof SECONDS_BY_UNIT];
    if (seconds >= leastSeconds && seconds <= mostSeconds) return seconds;
    const cause = `${flag} is not a duration from ${leastSeconds}s to ${showDuration(mostSeconds)}`;
    throw new Failure("usage", cause, "give a whole number and s, m, h or d, such as 90s or 7d");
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

export function repeatedFileOption(flags: string, description: string): Option {
  return repeatedOption(flags, description, (path, flag) => new FileArgument(flag, path));
}

export function folderOption(flags: string, description: string): Option {
  return singleOption(flags, description, (path, flag) => {
    if (path !== "" && path !== STANDARD_STREAM) return new FileArgument(flag, path);
    throw new Failure("usage", `${flag} names no folder`, 'give one; "." is the current folder');
  });
}

/** Node has already replaced any bytes that are not UTF-8, so they could not be used as given. */
export function exactText(value: string, flag: string, fileOption: Option): string {
  if (!value.includes("\uFFFD")) return value;
  const hint = `put the exact bytes in a file, and use ${fileOption.long}`;
  throw new Failure("usage", `${flag} is not valid UTF-8, or holds U+FFFD`, hint);
}

/** Two flags for one value, of which at most one may be given. */
export function textOptions(
  textFlags: string,
  fileFlags: string,
  description: string,
): [Option, Option] {
  const file = fileOption(`${fileFlags} <file>`, "the same, as the exact bytes of a file");
  const text = singleOption(`${textFlags} <text>`, description, (value, flag) =>
    exactText(value, flag, file),
  );
  return [text.conflicts(file.attributeName()), file];
}

function encodedOption(flag: string, form: "hex" | "base64"): Option {
  return singleOption(`${flag}-${form} <${form}>`, `the same, in ${form}`, (value, name) =>
    decodeArgument(value, name, form),
  );
}

/** `flag` for text, and its "-file", "-hex" and "-base64" forms. At most one may be given. */
export function bytesOptions(flag: string, description: string): Option[] {
  const options = [
    ...textOptions(flag, `${flag}-file`, description),
    encodedOption(flag, "hex"),
    encodedOption(flag, "base64"),
  ];
  const names = options.map((option) => option.attributeName());
  return options.map((option, index) => option.conflicts(names.slice(index + 1)));
}

/** Any text: whoever takes it judges it. */
export const textOption = (flags: string, description: string) =>
  singleOption(flags, description, (text) => text);
