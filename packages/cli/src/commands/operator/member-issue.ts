import { API_LIMITS } from "@anonattest/api/basics";
import { Option } from "commander";
import { type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import { countOption, folderOption } from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { KeyFolder } from "../../operator/key-folder.js";
import { counted } from "../../operator/wording.js";
import { showPath } from "../../terminal/escaping.js";
import { printAside } from "../../terminal/printing.js";
import { progressBar, statusLine } from "../../terminal/status-line.js";

const MOST_KEYS = 1_000_000;

export const member: CommandHeading = {
  name: "member",
  summary: "issue member keys, or admit a device through files",
  help: `
Example:
  anonattest member issue sensors --count 3 --out keys --data authority`,
};

interface IssueFlags {
  count: number;
  out: FileArgument;
  split?: boolean;
  compressed?: boolean;
}

export const memberIssue: OperatorCommand<IssueFlags> = {
  name: "issue",
  summary: "make member keys in bulk, which the issuer then knows",
  operand: GROUP_NAME,
  options: () => [
    countOption("--count <n>", "how many", "a number of keys", MOST_KEYS, 1).makeOptionMandatory(),
    folderOption("--out <folder>", "gets one *.key file for each").makeOptionMandatory(),
    new Option("--split", "EPID on fp256bn: the kind of key that a TPM can hold"),
    new Option("--compressed", "EPID on fp256bn: 80 bytes, in place of 144"),
  ],
  help: `
Whoever keeps a copy of a key can recognise and forge its signatures. A device
that joins makes its own: see token create. A second run adds to the folder.

Example:
  anonattest member issue sensors --count 3 --out keys --data authority`,

  async run({ flags: { count, out, split, compressed }, client }, name) {
    // A mistyped name should leave no folder behind.
    await client.getGroup({ name });
    const folder = new KeyFolder(out, name);
    const { paths: files } = folder;
    const progress = statusLine();
    const warnings = new Set<string>();
    try {
      for (let done = 0; done < count; done += API_LIMITS.keysPerRequest) {
        progress?.show(`${progressBar(done / count)} ${done} of ${count} keys`);
        const size = Math.min(count - done, API_LIMITS.keysPerRequest);
        const issued = await client.issueKeys({ name, count: size, split, compressed });
        for (const warning of issued.warnings) warnings.add(warning);
        folder.add(issued.keys);
      }
    } finally {
      progress?.erase();
      for (const warning of warnings) printAside("warning", warning);
      if (files.length > 0 && files.length < count) {
        printAside("note", `${files.length} of the ${count} keys were written, and are valid`);
      }
    }
    return {
      data: { group: name, count: files.length, files, warnings: [...warnings] },
      lines: [`wrote ${counted(files.length, "key")} of ${name} to ${showPath(out.path)}`],
    };
  },
};
