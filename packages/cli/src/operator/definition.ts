/** What the operator's commands share: a client of the authority, and one way to print. */

import type { Client, Group } from "@anonattest/client";
import { AnonattestError } from "@anonattest/sdk/epid";
import type { Command, Option } from "commander";
import { addCommand, type CommandHeading, type Operand } from "../arguments/command.js";
import { type TargetFlags, targetOptions } from "../authority/target.js";
import { withClient } from "../authority/with-client.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { reportStreamBeside } from "../files/outputs.js";
import { showJson, showText } from "../terminal/escaping.js";
import { printAside } from "../terminal/printing.js";

export interface Context<Flags> {
  flags: Flags;
  inputs: Inputs;
  client: Client;
}

/** Its text is escaped when it is printed. */
export interface Outcome {
  /** For --json. */
  data: object;
  lines: readonly string[];
  warnings?: readonly string[];
}

export interface OperatorCommand<Flags = object> extends CommandHeading {
  operand?: Operand | Operand[];
  /** Beside those that name the authority, and --json. */
  options?(): Option[];
  /** Whether it may make a store where there is none. */
  createsStore?: boolean;
  /** An optional operand may be undefined. */
  run(context: Context<Flags>, ...operands: string[]): Promise<Outcome>;
}

type CommonFlags = TargetFlags & { json?: boolean; out?: FileArgument };

async function print({ data, lines, warnings }: Outcome, { json, out }: CommonFlags) {
  const shown = json
    ? [showJson((await import("@anonattest/api")).toJson(data))]
    : lines.map(showText);
  reportStreamBeside(out).write(shown.map((line) => `${line}\n`).join(""));
  for (const warning of new Set(warnings)) printAside("warning", warning);
}

function printFailure(failure: unknown, { out }: CommonFlags): void {
  if (!(failure instanceof Failure || failure instanceof AnonattestError)) return;
  const { code: error, message: explanation, hint } = failure;
  reportStreamBeside(out).write(`${showJson(JSON.stringify({ error, explanation, hint }))}\n`);
}

export function addOperatorCommand<Flags>(parent: Command, command: OperatorCommand<Flags>): void {
  addCommand<Flags & CommonFlags>(parent, {
    ...command,
    options: () => [...(command.options?.() ?? []), ...targetOptions()],
    async run(flags, inputs, operands) {
      const use = async (client: Client) =>
        print(await command.run({ flags, inputs, client }, ...operands), flags);
      await withClient(flags, inputs, use, { create: command.createsStore ?? false }).catch(
        (error) => {
          if (flags.json) printFailure(inputs.blame(error), flags);
          throw error;
        },
      );
      return 0;
    },
  });
}

/** The group, whose scheme then decides how files are decoded. */
export async function openGroup(
  { client, inputs }: Context<unknown>,
  name: string,
): Promise<Group> {
  const group = await client.getGroup({ name });
  await inputs.useScheme(group.scheme);
  return group;
}
