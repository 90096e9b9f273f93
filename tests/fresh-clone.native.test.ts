// Needs git and the npm registry.

import { cpSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { codeBlocks } from "./support/markdown.ts";
import { REGISTRY_ENV, scratchFolder, succeed } from "./support/processes.ts";
import { expectWorkingDemo, expectWorkingSdk, projectWith } from "./support/projects.ts";
import { startSample } from "./support/sample.ts";

/** A repository of the work tree as it is now, committed or not. */
let repository: string;
beforeAll(() => {
  repository = scratchFolder();
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const path of succeed("git", listing, { cwd: ROOT }).split("\0")) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(repository, path));
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Snapshot"]]) {
    succeed("git", [...identity, ...args], { cwd: repository });
  }
});

/** An environment with no compiler, no Python and no git, whose global packages go to `prefix`. */
function onlyNode(prefix) {
  const bin = join(prefix, "bin");
  mkdirSync(bin);
  for (const program of ["node", "npm", "sh", "env"]) {
    symlinkSync(succeed("sh", ["-c", `command -v ${program}`]).trim(), join(bin, program));
  }
  const globalconfig = succeed("npm", ["config", "get", "globalconfig"]).trim();
  return {
    ...REGISTRY_ENV,
    PATH: bin,
    npm_config_prefix: prefix,
    npm_config_globalconfig: globalconfig,
  };
}

/** `npm start` serves the console until it is stopped, and then leaves nothing running or locked. */
async function expectConsole(options, signal, stopping) {
  const { url, client, stop } = await startSample("npm", ["start"], options);
  expect(await (await fetch(url)).text()).toContain('"anonattest-backend" content="server"');
  expect((await client.getStatus()).groups).toBe(2);
  await stop(signal, stopping);
  expect(readdirSync(join(options.cwd, ".sample"))).not.toContain("sample.json.lock");
}

test("the repository holds nothing that a compiler left behind", () => {
  const leftovers = ["*.o", "*.a", "*.su", "*.elf", "*.map"];
  expect(succeed("git", ["ls-files", "--", ...leftovers], { cwd: repository })).toBe("");
});

test("npm installs the package from git", () => {
  const project = projectWith(`git+${pathToFileURL(repository)}`);
  expectWorkingDemo(project);
  expectWorkingSdk(project, "anonattest/epid");
});

test("the README's first commands work in a fresh clone, with only Node", async () => {
  const cwd = scratchFolder();
  succeed("git", ["clone", repository, cwd]);
  const options = { cwd, env: onlyNode(scratchFolder()) };
  const commands = codeBlocks("README.md", "sh").join("").replace(/ *#.*/g, "").trim().split("\n");
  const buildTimes = new Set();
  const outputs = {};
  expect(commands[0]).toBe("npm start");
  for (const command of commands) {
    // One suite shows that the set-up works. All of them are running around this test.
    const line = command === "npm test" ? "npm test -- results.test" : command;
    if (command === "npm start") await expectConsole(options, "SIGTERM");
    else outputs[command] = succeed("sh", ["-c", line], options);
    buildTimes.add(statSync(join(cwd, "dist/cli/main.js")).mtimeMs);
  }
  await expectConsole(options, "SIGINT", { asTerminal: true });
  expect(succeed("git", ["status", "--porcelain", "--", ".sample"], { cwd })).toBe("");
  expect(buildTimes.size, "only the first command builds").toBe(1);
  expect(outputs["npm start -- demo"]).toMatch(/doorbell +refuses/);
  expect(outputs["npm start -- --help"]).toContain("Usage: anonattest");
  expect(outputs["npm test"]).toMatch(
    /Left out[\s\S]*tests\/fresh-clone\.native\.test\.ts[\s\S]*passed/,
  );
  expect(succeed("anonattest", ["demo"], options)).toMatch(/doorbell +refuses/);
});
