import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { CLI, scratchFolder } from "../../../tests/support/processes.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

let groups = 0;

/** A new group, and a folder with its public files and a token, in which commands run. */
export async function workplace({ client, env }, options = {}) {
  const [cwd, name] = [scratchFolder(), `group-${++groups}`];
  const path = (file) => join(cwd, file);
  const write = (file, contents) => writeFileSync(path(file), contents);
  const group = await client.createGroup({ name, ...options });
  const { ca, publicKey } = await client.getGroupKey({ name });
  const [{ token }] = (await client.createTokens({ name })).tokens;
  write("cacert.bin", ca);
  write("pubkey.bin", publicKey);
  write("token", `${token}\n`);

  /** In `line`, NAME is the group's. */
  const argumentsOf = (line) => line.replace("NAME", name).split(" ");

  /** In a process of its own. */
  function start(line) {
    const child = spawn(process.execPath, [CLI, ...argumentsOf(line)], { cwd, env });
    onTestFinished(() => child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].on("data", (text) => {
        output[stream] += text;
      });
    }
    return { child, output, ended: once(child, "close").then(([exit]) => ({ exit, ...output })) };
  }

  const run = async (line) => warmAnonattest(argumentsOf(line), { cwd, env });

  async function json(line, exit = 0) {
    const result = await run(`${line} --json`);
    expect(result.exit, `${line}\n${result.stderr}`).toBe(exit);
    return JSON.parse(result.stdout);
  }

  async function expectFailure(line, exit, words, stdout = "") {
    expect(await run(line), line).toEqual({ exit, stdout, stderr: expect.stringMatching(words) });
  }

  const read = (file) => readFileSync(path(file));
  return { name, group, token, path, read, write, start, run, json, expectFailure };
}
