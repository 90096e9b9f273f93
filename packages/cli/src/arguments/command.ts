import type { Command, Option } from "commander";
import { Inputs } from "../files/inputs.js";

export interface CommandHeading {
  name: string;
  summary: string;
  /** Printed below the options. It ends in an example. */
  help: string;
}

/** What follows a command without a flag. Its name is "<required>" or "[optional]". */
export interface Operand {
  name: string;
  description: string;
}

export interface CommandDefinition<Flags> extends CommandHeading {
  operand?: Operand | Operand[];
  /** Made afresh for each program, since an option remembers that it was given. */
  options(): Option[];
  /** Returns the exit code. */
  run(flags: Flags, inputs: Inputs, operands: string[]): Promise<number>;
}

const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

/** A command that does nothing yet, or that only holds others. */
export function addHeading(parent: Command, { name, summary, help }: CommandHeading): Command {
  const command = parent.command(name).description(summary).addHelpText("after", help);
  return command.showHelpAfterError(`hint: see ${fullName(command)} --help`);
}

export function addCommand<Flags>(parent: Command, definition: CommandDefinition<Flags>): void {
  const command = addHeading(parent, definition);
  for (const option of definition.options()) command.addOption(option);
  for (const { name, description } of [definition.operand ?? []].flat()) {
    command.argument(name, description);
  }
  command.action(async () => {
    const inputs = new Inputs();
    try {
      process.exitCode = await definition.run(command.opts() as Flags, inputs, command.args);
    } catch (error) {
      throw inputs.blame(error);
    }
  });
}

export const GROUP_NAME: Operand = { name: "<name>", description: "the group's name" };
