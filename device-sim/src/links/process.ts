import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Link } from "../link.js";
import { linkOver, readerOf, within, writerOf } from "./channel.js";
import { LinkError } from "./errors.js";

export interface ProcessOptions {
  cwd?: string | undefined;
  env?: Record<string, string | undefined> | undefined;
}

const KEPT_DIAGNOSTIC_CHARACTERS = 4096;
/** On closing, a program has this long to end after its input does, and then after SIGTERM. */
const END_OF_INPUT_MS = 100;
const TERMINATION_MS = 2000;

/**
 * Starts a program whose standard input and output are a device's UART. Closing the link ends it.
 *
 * @example
 * const link = await openProcess("qemu-system-arm", [...machine, "-serial", "stdio"]);
 */
export async function openProcess(
  program: string,
  args: readonly string[] = [],
  { cwd, env }: ProcessOptions = {},
): Promise<Link> {
  const child = spawn(program, args, { cwd, env });
  const ended = new Promise<string>((resolve) => {
    child.once("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
  });
  await once(child, "spawn").catch((cause: NodeJS.ErrnoException) => {
    const [code, why, hint] =
      cause.code === "EACCES"
        ? (["link-forbidden", "permission denied", "check that it is executable"] as const)
        : (["link-missing", cause.code, "check that it is installed, and on the PATH"] as const);
    throw new LinkError(code, `cannot start ${program}: ${why}`, hint, cause);
  });

  let diagnostics = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    diagnostics = (diagnostics + text).slice(-KEPT_DIAGNOSTIC_CHARACTERS);
  });
  const terminate = () => child.kill();
  process.once("exit", terminate);
  ended.then(() => process.off("exit", terminate));

  return linkOver({
    read: readerOf(child.stdout),
    write: writerOf(child.stdin),
    async close() {
      child.stdin.end();
      child.stdout.destroy();
      if (await within(END_OF_INPUT_MS, ended, undefined)) return;
      terminate();
      if (await within(TERMINATION_MS, ended, undefined)) return;
      child.kill("SIGKILL");
      child.stderr.destroy();
      await ended;
    },
    async explainLoss(cause) {
      const how = await within(TERMINATION_MS, ended, "it closed its input or output");
      const message = `${program} ended (${how})\n${diagnostics}`.trimEnd();
      return new LinkError("link-lost", message, "start it again", cause);
    },
  });
}
