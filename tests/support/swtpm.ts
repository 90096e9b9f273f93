import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, vi } from "vitest";
import { freePort } from "./ports.mjs";
import { scratchFolder } from "./processes.ts";

const stoppers = [];
afterAll(() => Promise.all(stoppers.map((stop) => stop())));

/** Starts a program, waits for it to make the file `sign`, and gives the function that ends it. */
export async function startDaemon(program, args, sign) {
  const child = spawn(program, args, { stdio: "ignore" });
  const exited = new Promise((resolve) => child.on("close", resolve));
  await once(child, "spawn");
  const stop = () => {
    child.kill();
    return exited;
  };
  stoppers.push(stop);
  await vi.waitUntil(() => existsSync(sign) || child.exitCode !== null, {
    timeout: 60_000,
    interval: 10,
  });
  if (child.exitCode !== null) throw new Error(`${program} exited with ${child.exitCode}`);
  return stop;
}

/**
 * A TPM that has power but was not started, until `stop` or the end of the file's tests. Its `name`
 * is the path of a socket, or with `tcp` an address on loopback. The same `state` is the same TPM.
 */
export async function startSwtpm({ state = scratchFolder(), tcp = false } = {}) {
  const folder = scratchFolder();
  const [path, pidFile] = ["socket", "pid"].map((name) => join(folder, name));
  const port = tcp ? await freePort() : undefined;
  const server = tcp ? `type=tcp,port=${port},bindaddr=127.0.0.1` : `type=unixio,path=${path}`;
  const args = ["socket", "--tpm2", "--tpmstate", `dir=${state}`, "--server", server];
  args.push("--flags", "not-need-init", "--pid", `file=${pidFile}`);
  const stop = await startDaemon("swtpm", args, pidFile);
  return { name: tcp ? `tcp:127.0.0.1:${port}` : path, port, state, stop };
}
