import type { Command } from "commander";
import { addCommand } from "../../arguments/command.js";
import { restore } from "./restore.js";
import { serve } from "./serve.js";

export function addServerCommands(program: Command): void {
  addCommand(program, serve);
  addCommand(program, restore);
}
