// Taking turns at a build folder.

import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Suites run in several processes. The lock is a link that names its holder, who may have died. */
export async function whileLocked(lock, action) {
  for (;;) {
    try {
      symlinkSync(String(process.pid), lock);
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
    try {
      if (!isRunning(Number(readlinkSync(lock)))) rmSync(lock);
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
    await setTimeout(100);
  }
  try {
    return await action();
  } finally {
    rmSync(lock, { force: true });
  }
}
