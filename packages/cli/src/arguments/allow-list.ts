/** The flags that name the basenames under which a device may sign. */

import type { Option } from "commander";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { exactText, repeatedFileOption, repeatedOption } from "./options.js";

export interface AllowListFlags {
  allowBasename?: string[];
  allowBasenameFile?: FileArgument[];
}

export function allowListOptions(description = "a basename to sign under; repeatable"): Option[] {
  const files = repeatedFileOption(
    "--allow-basename-file <file>",
    "the same, as the exact bytes of a file",
  );
  const texts = repeatedOption("--allow-basename <text>", description, (value, flag) =>
    exactText(value, flag, files),
  );
  return [texts, files];
}

/** Undefined if neither flag is given. */
export function readAllowList(flags: AllowListFlags, inputs: Inputs) {
  const given = [...(flags.allowBasename ?? []), ...(flags.allowBasenameFile ?? [])];
  return given.length > 0 ? given.map((name) => inputs.readText("basename", name)) : undefined;
}
