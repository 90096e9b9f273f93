import type { Command, Option } from "commander";
import { Inputs } from "./inputs.js";

export interface CommandDefinition<Flags> {
  name: string;
  summary: string;
  /** A file to read that follows the command without a flag. */
  operand?: { name: string; description: string };
  options: Option[];
  /** Printed below the options. It ends in an example. */
  help: string;
  /** Returns the exit code. */
  run(flags: Flags, inputs: Inputs, operands: string[]): Promise<number>;
}

export function addCommand<Flags>(program: Command, definition: CommandDefinition<Flags>): void {
  const command = program
    .command(definition.name)
    .description(definition.summary)
    .showHelpAfterError(`hint: see anonattest ${definition.name} --help`)
    .addHelpText("after", definition.help);
  for (const option of definition.options) command.addOption(option);
  if (definition.operand) command.argument(definition.operand.name, definition.operand.description);
  command.action(async () => {
    const inputs = new Inputs();
    try {
      process.exitCode = await definition.run(command.opts() as Flags, inputs, command.args);
    } catch (error) {
      throw inputs.blame(error);
    }
  });
}
