import type { Command, Option } from "commander";
import { Inputs } from "./inputs.js";

export interface CommandDefinition<Flags> {
  name: string;
  summary: string;
  options: Option[];
  /** Printed below the options. It ends in an example. */
  help: string;
  /** Returns the exit code. */
  run(flags: Flags, inputs: Inputs): Promise<number>;
}

export function addCommand<Flags>(program: Command, definition: CommandDefinition<Flags>): void {
  const command = program
    .command(definition.name)
    .description(definition.summary)
    .showHelpAfterError(`hint: see anonattest ${definition.name} --help`)
    .addHelpText("after", definition.help);
  for (const option of definition.options) command.addOption(option);
  command.action(async (flags: Flags) => {
    const inputs = new Inputs();
    try {
      process.exitCode = await definition.run(flags, inputs);
    } catch (error) {
      throw inputs.blame(error);
    }
  });
}
