/** Where secrets go: standard output, or a private file that is never overwritten. */

import { type Append, createSecretFile } from "../../durable-files.js";
import { showPath } from "../../failure.js";
import type { FileArgument } from "../../inputs.js";
import { fileOption } from "../../options.js";
import { isStandardOutput, unwritable } from "../../outputs.js";
import { counted } from "./wording.js";

/** As `createSecretFile`, but `out` may be standard output. */
export function writeSecrets<Value>(
  out: FileArgument,
  fill: (append: Append) => Promise<Value>,
): Promise<Value> {
  if (!isStandardOutput(out)) return createSecretFile(out, fill);
  return fill(
    (chunk) =>
      new Promise((resolve, reject) => {
        process.stdout.write(chunk, (error) =>
          error ? reject(unwritable(out, error)) : resolve(),
        );
      }),
  );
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
