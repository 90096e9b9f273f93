// The built command line: its commands, operands, flags, exit codes and environment variables.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";

const BUILT = join(ROOT, "dist/cli");
const OBSERVER = new URL("cli-observer.mjs", import.meta.url).href;
const OUR_VARIABLE = /^(ANONATTEST|XDG)_/;

/** Runs a program of Commander's under the observer, with nothing in its environment. */
export function observe(main, args, home) {
  const { stdio } = spawn(process.execPath, ["--import", OBSERVER, main, ...args], {
    env: { HOME: home },
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  return json(stdio[3]);
}

export function describeCommand(facts, { names, operands, options, commands }, parent = "") {
  const subject = parent + names[0];
  facts.add(subject, "takes", "--help", ...commands.flatMap((command) => command.names));
  operands.forEach(({ required, variadic }, index) => {
    const operand = `operand ${index + 1}`;
    facts.add(subject, "takes", operand, ...(variadic ? ["more operands"] : []));
    if (required) facts.add(subject, "needs", operand);
  });
  for (const { names, isMandatory, value, choices, fallback } of options) {
    for (const name of names) {
      facts.add(subject, "takes", value === "no value" ? name : `${name} <${value}>`);
    }
    if (isMandatory) facts.add(subject, "needs", names[0]);
    facts.add(`${subject} ${names[0]}`, "takes", ...(choices ?? []));
    if (fallback !== undefined) facts.add(`${subject} ${names[0]} default`, "is", fallback);
  }
  for (const command of commands) describeCommand(facts, command, `${subject} `);
}

/** The command line exports nothing, so the table is read from its bundle. */
function describeExitCodes(facts) {
  const scripts = readdirSync(BUILT).filter((name) => name.endsWith(".js"));
  const bundle = scripts.map((name) => readFileSync(join(BUILT, name), "utf8")).join("\n");
  const [table] = bundle.match(/(?<=\bEXIT_CODES = \{)[^}]*/);
  for (const [, word, code] of table.matchAll(/^ +"?([a-z-]+)"?: (\d+)/gm)) {
    facts.add(`exit code of ${word}`, "is", code);
  }
}

/** Each of these stops early: there is no store, the server refuses, and the folder is a file. */
const earlyFailures = (server, file) => [
  ["status"],
  ["status", "--server", server],
  ["serve", "--port", "0", "--data", file],
];

export async function describe() {
  const facts = new Facts();
  const home = mkdtempSync(join(tmpdir(), "anonattest-"));
  const file = join(home, "file");
  writeFileSync(file, "");
  const server = createServer((_, response) => response.writeHead(401).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const run = (args) => observe(join(BUILT, "main.js"), args, home);
    describeCommand(facts, (await run(["--help"])).program);
    for (const args of earlyFailures(`http://127.0.0.1:${server.address().port}`, file)) {
      const variables = (await run(args)).variables.filter((name) => OUR_VARIABLE.test(name));
      facts.add(`environment of ${args[0]}`, "takes", ...variables);
    }
  } finally {
    server.close();
    rmSync(home, { recursive: true });
  }
  describeExitCodes(facts);
  return facts;
}
