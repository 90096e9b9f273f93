/** Where secrets go: standard output, or a private file that is never overwritten. */

import { fileOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import { type Append, createSecretFile } from "../files/durable.js";
import { isStandardOutput } from "../files/outputs.js";
import { showPath } from "../terminal/escaping.js";
import { counted } from "./wording.js";

/** Unlike a verdict, a secret that its reader left unread is a failure. */
const appendToStandardOutput: Append = async (chunk) => {
  if (!(await new Promise((resolve) => process.stdout.write(chunk, resolve)))) return;
  const hint = "check the program that reads it, or name a file";
  throw new Failure("unwritable", "standard output closed before the end", hint);
};

/** As `createSecretFile`, but `out` may be standard output. */
export function writeSecrets<Value>(
  out: FileArgument,
  fill: (append: Append) => Promise<Value>,
): Promise<Value> {
  if (!isStandardOutput(out)) return createSecretFile(out, fill);
  return fill(appendToStandardOutput);
}

export const tokenFileOption = () =>
  fileOption("--out <file>", "a new, private file, in place of standard output");

/** Tokens are shown once. Where they went to `out`, the records and the lines lack them. */
export async function deliverTokens<Made extends { token: string }>(
  out: FileArgument | undefined,
  make: () => Promise<Made[]>,
): Promise<{ records: Omit<Made, "token">[]; lines: string[] }> {
  if (!out) {
    const records = await make();
    return { records, lines: records.map(({ token }) => token) };
  }
  const records = await writeSecrets(out, async (append) => {
    const made = await make();
    await append(made.map(({ token }) => `${token}\n`).join(""));
    return made.map(({ token: _, ...record }) => record);
  });
  return { records, lines: [`wrote ${counted(records.length, "token")} to ${showPath(out.path)}`] };
}
