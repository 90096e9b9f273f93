import type { Command } from "commander";
import { addCommand, addHeading } from "../../arguments/command.js";
import { WARNING } from "../../eta/library.js";
import { assemble } from "./assemble.js";
import { pair } from "./pair.js";
import { run } from "./run.js";
import { source } from "./source.js";

export function addEtaCommands(program: Command): void {
  const eta = addHeading(program, {
    name: "eta",
    summary: "study the eta-T pairing (about 59 bits of security)",
    help: `
${WARNING}
Attestation never uses it.

Example:
  anonattest eta pair --p generator --q generator`,
  });
  addCommand(eta, pair);
  addCommand(eta, assemble);
  addCommand(eta, run);
  addCommand(eta, source);
}
