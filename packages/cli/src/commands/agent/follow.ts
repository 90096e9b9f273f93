import { Option } from "commander";
import { authorityOption } from "../../agent/flags.js";
import type { FollowFlags } from "../../agent/following.js";
import { type CommandDefinition, GROUP_NAME } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import {
  durationOption,
  folderOption,
  requiredFileOption,
  singleOption,
} from "../../arguments/options.js";
import { parseHex } from "../../decode-argument.js";

const DAY_IN_SECONDS = 24 * 3600;

export const follow: CommandDefinition<FollowFlags> = {
  name: "follow",
  summary: "keep a folder up to date with a group's lists, for verify",
  operand: GROUP_NAME,
  options: () => [
    authorityOption(),
    requiredFileOption("--ca <file>", "the CA that must have signed the group and lists"),
    singleOption("--group-id <hex>", "the group's (default: pinned on first use)", parseHex),
    folderOption("--out <folder>", "a new folder, or one that follow made").makeOptionMandatory(),
    durationOption(
      "--every <time>",
      "keep running, and ask this often, such as 60s",
      DAY_IN_SECONDS,
    ),
    new Option("--allow-missing-lists", "for an imported group that lacks some"),
    jsonOption(),
  ],
  help: `
The files have the names that group export gives them. Each is replaced whole,
and never by an older version. While the group is disabled, pubkey.bin is
removed. If the server is down or its lists do not hold, the folder stays as it is.

Example:
  anonattest follow sensors --server http://127.0.0.1:8080 --ca cacert.bin \\
    --out lists --every 60s`,

  run: async (flags, inputs, [name = ""]) =>
    (await import("../../agent/following.js")).runFollow(name, flags, inputs),
};
