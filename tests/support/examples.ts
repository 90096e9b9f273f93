import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { USER_ENV } from "./processes.ts";

export const examplePath = (name) => join(ROOT, "examples", name);

/** Starts a server of examples/ on a free port, until the end of the test. */
export async function startExample(name, args = []) {
  const server = spawn(process.execPath, [examplePath(name), ...args], {
    env: { ...USER_ENV, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  const greeting = await nextLine();
  expect(greeting).toMatch(/http:\S+$/);
  return { server, nextLine, url: greeting.match(/http:\S+$/)[0] };
}
