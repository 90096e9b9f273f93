import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Command } from "commander";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { readPage } from "../../../tests/support/markdown.ts";
import { CLI } from "../../../tests/support/processes.ts";
import { newProgram } from "./support/operator.ts";

const everyCommand = ({ commands }: Command): Command[] =>
  commands.flatMap((command) => [command, ...everyCommand(command)]);

function helpOf(command: Command): string {
  let help = "";
  command.configureHelp({ subcommandTerm: (inner) => inner.name() });
  command.configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 80 });
  command.outputHelp();
  return help;
}

/** Throws if the command line is wrong, and runs nothing. */
function parse(line: string): void {
  const program = newProgram();
  for (const command of everyCommand(program)) {
    if (command.commands.length === 0) command.action(() => {});
  }
  program.parse(line.match(/"[^"]*"|\S+/g)?.slice(1), { from: "user" });
}

const commands = everyCommand(newProgram()).filter((one) => one.description() !== "not possible");

test("each help fits two screens, and ends in examples that parse", () => {
  for (const help of commands.map(helpOf)) {
    expect(help.split("\n").length, help).toBeLessThanOrEqual(48);
    expect(help).not.toMatch(/.{81}/);
    const [, examples] = help.replaceAll("\\\n", "").split("\nExample:\n");
    expect(examples, help).toMatch(/^( {2}anonattest .*\n)+$/);
    examples.trim().split("\n").forEach(parse);
  }
});

test("the reference names every command", () => {
  const page = readPage("docs/authority.md");
  for (const command of commands.filter((one) => one.commands.length === 0)) {
    const { parent } = command;
    expect(page).toContain(`\`${parent?.parent ? `${parent.name()} ` : ""}${command.name()}`);
  }
});

test("the API and the authority are not loaded when the program starts", () => {
  const options = { bundle: true, write: false, metafile: true, packages: "external" } as const;
  const { inputs } = buildSync({
    ...options,
    entryPoints: [CLI],
    format: "esm",
    platform: "node",
    absWorkingDir: ROOT,
  }).metafile;
  const loaded = new Set([relative(ROOT, CLI)]);
  for (const path of loaded) {
    for (const { kind, external, path: next } of inputs[path].imports) {
      if (kind === "import-statement" && !external) loaded.add(next);
    }
  }
  const holdsApi = (path: string) =>
    readFileSync(join(ROOT, path), "utf8").includes("urn:anonattest:problem:");
  expect([Object.keys(inputs).some(holdsApi), [...loaded].filter(holdsApi)]).toEqual([true, []]);
});
