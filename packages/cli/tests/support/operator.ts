/** Runs the operator's commands in this process, at a fraction of the cost of starting one. */

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { Command, CommanderError } from "commander";
import { beforeEach, expect, vi } from "vitest";
import { scratchFolder } from "../../../../tests/support/processes.ts";
import { addOperatorCommands } from "../../src/commands/operator/index.ts";
import { EXIT_CODES, reportFailure } from "../../src/failure.ts";

beforeEach(() => process.chdir(scratchFolder()));

export function newProgram(): Command {
  const program = new Command("anonattest").enablePositionalOptions().exitOverride();
  addOperatorCommands(program);
  return program;
}

async function exitOf(args: string[]): Promise<number> {
  try {
    await newProgram().parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    return error instanceof CommanderError ? EXIT_CODES.usage : reportFailure(error);
  }
}

/** `words` are split at spaces, and `rest` is not. */
async function runOperator(words: string, ...rest: string[]) {
  const output = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((chunk, done) => {
      output[name] += Buffer.from(chunk).toString();
      if (typeof done === "function") done();
      return true;
    }),
  );
  const exit = await exitOf([...words.split(" "), ...rest]);
  for (const spy of spies) spy.mockRestore();
  return { exit, ...output };
}

/** The commands, on the authority that these flags name. */
export function operatorOf(...target: string[]) {
  const run = (words: string, ...rest: string[]) => runOperator(words, ...rest, ...target);
  async function ok(words: string, ...rest: string[]) {
    const result = await run(words, ...rest);
    expect(result.exit, `${words}\n${result.stderr}`).toBe(0);
    return result;
  }
  const json = async (words: string, ...rest: string[]) =>
    JSON.parse((await ok(words, ...rest, "--json")).stdout);
  async function fails(exit: number, cause: string | RegExp, words: string, ...rest: string[]) {
    const stderr = expect.stringMatching(cause);
    expect(await run(words, ...rest), words).toEqual({ exit, stdout: "", stderr });
  }
  return { run, ok, json, fails };
}

export const read = (path: string) => new Uint8Array(readFileSync(path));
export const readText = (path: string) => readFileSync(path, "utf8");
export const modeOf = (path: string) => statSync(path).mode & 0o777;
export const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, read(join(folder, name))]));

export function write(path: string, contents: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

/** The member of a key file, in the group that was exported to "public". */
export function memberOf(key: string, lists = {}) {
  const group = read("public/pubkey.bin");
  const sdk = epid.schemeOfGroup(group) === "daa" ? daa : epid;
  return sdk.createMember({ group, key: read(key), ...lists });
}
