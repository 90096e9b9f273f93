import { requiredFileOption } from "../../arguments/options.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Append } from "../../files/durable.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { writeSecrets } from "../../operator/secrets.js";
import { showPath, showText } from "../../terminal/escaping.js";

/** More than the last line ever has. */
const TAIL_BYTES = 4096;
const LAST_LINE = /\n\{"end":.*\}\n?$/;
const MASTER_KEY_REMINDER =
  "the master key is not in the backup, which cannot be restored without it: keep a copy elsewhere";

function incomplete(cause: string): Failure {
  const hint = "run it again; if it still fails, see the server's log and any proxy's limits";
  return new Failure("unavailable", `the backup is incomplete: ${cause}`, hint);
}

/** Gives the size. The status has been sent before a backup can fail, so only its end can tell. */
async function copyWhole({ body }: Response, append: Append): Promise<number> {
  let size = 0;
  let tail = Buffer.alloc(0);
  try {
    for await (const chunk of body ?? []) {
      await append(chunk);
      size += chunk.length;
      tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    }
  } catch (error) {
    throw error instanceof Failure ? error : incomplete(showText((error as Error).message));
  }
  if (LAST_LINE.test(tail.toString())) return size;
  throw incomplete(`it ended after ${size} bytes, without its last line`);
}

export const backup: OperatorCommand<{ out: FileArgument }> = {
  name: "backup",
  summary: "copy the whole store to a file, also while it is in use",
  options: () => [requiredFileOption("--out <file>", "a new, private file, or - for a pipe")],
  help: `
The file appears only when it is complete. Its keys stay encrypted under the
master key, which is not in it. See restore and recover.

Example:
  anonattest backup --out authority.backup --data authority`,

  async run({ flags: { out }, client }) {
    const size = await writeSecrets(out, async (append) =>
      copyWhole(await client.getBackup(), append),
    );
    const warnings = [MASTER_KEY_REMINDER];
    const lines = [`wrote ${size} bytes to ${showPath(out.path)}`];
    return { data: { file: out.path, size, warnings }, lines, warnings };
  },
};
