import { accessSync, constants, readdirSync } from "node:fs";
import { Option } from "commander";
import { progressBar } from "../../batch/progress.js";
import type { CommandHeading } from "../../command.js";
import { createFile, SECRET_MODE, syncFolder } from "../../durable-files.js";
import { showPath } from "../../failure.js";
import type { FileArgument } from "../../inputs.js";
import { countOption, folderOption } from "../../options.js";
import { makeFolder, writing } from "../../outputs.js";
import { StatusLine } from "../../status-line.js";
import { GROUP_NAME, loadApi, type OperatorCommand, printAside } from "./definition.js";
import { within } from "./group-folder.js";
import { counted } from "./wording.js";

const MOST_KEYS = 1_000_000;
const NUMBER_DIGITS = 6;
const PRIVATE_FOLDER_MODE = 0o700;

export const member: CommandHeading = {
  name: "member",
  summary: "issue member keys, or admit a device through files",
  help: `
Example:
  anonattest member issue sensors --count 3 --out keys --data authority`,
};

/** Numbered key files, which go on from the highest that the folder has. */
class KeyFolder {
  readonly paths: string[] = [];
  readonly #folder: FileArgument;
  readonly #prefix: string;
  #last = 0;

  constructor(folder: FileArgument, groupName: string) {
    this.#folder = folder;
    this.#prefix = `${groupName}-`;
    makeFolder(folder, PRIVATE_FOLDER_MODE);
    writing(folder, () => {
      accessSync(folder.path, constants.W_OK | constants.X_OK);
      for (const name of readdirSync(folder.path)) {
        const [, prefix, number] = /^(.*-)(\d{1,9})\.key$/.exec(name) ?? [];
        if (prefix === this.#prefix) this.#last = Math.max(this.#last, Number(number));
      }
    });
  }

  /** Wipes the keys. */
  add(keys: Uint8Array[]): void {
    try {
      writing(this.#folder, () => {
        for (const key of keys) this.paths.push(this.#create(key));
        syncFolder(this.#folder.path);
      });
    } finally {
      for (const key of keys) key.fill(0);
    }
  }

  #create(key: Uint8Array): string {
    for (;;) {
      const number = String(++this.#last).padStart(NUMBER_DIGITS, "0");
      const { path } = within(this.#folder, `${this.#prefix}${number}.key`);
      try {
        createFile(path, key, SECRET_MODE);
        return path;
      } catch (error) {
        // Another run is filling the same folder.
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }
}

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
    const { API_LIMITS } = await loadApi();
    // A mistyped name should leave no folder behind.
    await client.getGroup({ name });
    const folder = new KeyFolder(out, name);
    const { paths: files } = folder;
    const progress = process.stderr.isTTY ? new StatusLine(process.stderr) : undefined;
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
