// The native firmware behind a pseudo-terminal or a socket, as a board or QEMU would be.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { nativeProgram } from "./native.ts";

const ADDRESSES = {
  port: { address: "PTY,rawer,link=uart", ready: /starting data transfer/ },
  socket: { address: "UNIX-LISTEN:uart,fork", ready: /listening on/ },
};

/** Gives the path of a blank device, which lasts until the test ends or `unplug` is called. */
export async function plugIn(kind, { curve, ...settings } = {}) {
  const cwd = scratchFolder();
  const { address, ready } = ADDRESSES[kind];
  const env = { ...process.env, ASAN_OPTIONS: "detect_leaks=0", BOARD_FLASH: "flash", ...settings };
  const socat = spawn("socat", ["-d", "-d", address, `EXEC:${await nativeProgram(curve)}`], {
    cwd,
    env,
  });
  const closed = once(socat, "close");
  const unplug = () => {
    socat.kill();
    return closed;
  };
  onTestFinished(unplug);
  await new Promise((resolve, reject) => {
    let log = "";
    socat.stderr.on("data", (text) => {
      log += text;
      if (ready.test(log)) resolve();
    });
    closed.then(() => reject(new Error(log)), reject);
  });
  return { path: join(cwd, "uart"), unplug };
}
