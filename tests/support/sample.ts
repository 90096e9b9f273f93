import { spawn } from "node:child_process";
import { once } from "node:events";
import { createClient } from "@anonattest/client";
import { onTestFinished } from "vitest";

const LINK = /^ {2}(http:\/\/127\.0\.0\.1:\d+)\/#\/sign-in\?token=(\w+)\n[\s\S]*Ctrl-C/m;

/**
 * Runs a command that serves a sample, in a process group of its own, until it prints its link.
 * `stop` ends once every process that shares its output has.
 */
export async function startSample(program, args, options) {
  const child = spawn(program, args, {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  let isRunning = true;
  const closed = once(child, "close").then(([exit, signal]) => {
    isRunning = false;
    return exit ?? signal;
  });
  onTestFinished(() => void (isRunning && process.kill(-child.pid, "SIGKILL")));
  const [, url, token] = await new Promise((resolve, reject) => {
    for (const name of Object.keys(output)) {
      child[name].on("data", (chunk) => {
        output[name] += chunk;
        if (LINK.test(output.stdout)) resolve(output.stdout.match(LINK));
      });
    }
    closed.then((exit) => reject(new Error(`it exited with ${exit}\n${output.stderr}`)));
  });
  return {
    ...{ url, token, output },
    client: createClient({ url, token }),
    /** A terminal signals the whole group. */
    stop(signal, { asTerminal = false } = {}) {
      process.kill(asTerminal ? -child.pid : child.pid, signal);
      return closed;
    },
  };
}
