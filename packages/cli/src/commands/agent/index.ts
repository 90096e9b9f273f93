import type { Command } from "commander";
import { addCommand } from "../../arguments/command.js";
import { attest } from "./attest.js";
import { enrol } from "./enrol.js";
import { fleet } from "./fleet.js";
import { follow } from "./follow.js";

export function addAgentCommands(program: Command): void {
  addCommand(program, enrol);
  program.commands.at(-1)?.alias("enroll");
  addCommand(program, attest);
  addCommand(program, fleet);
  addCommand(program, follow);
}
