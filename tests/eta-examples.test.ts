import { expect, test } from "vitest";
import { examplePath } from "./support/examples.ts";
import { succeed } from "./support/processes.ts";

const run = (name) => succeed(process.execPath, [examplePath(`eta/${name}.mjs`)]);

test("Joux: all three get one key, which is new each time", () => {
  const output = run("joux");
  expect(output).toMatch(/^Alice: ([0-9a-f]{64})\nBob: \1\nCarol: \1\n$/);
  expect(run("joux")).not.toBe(output);
});

test("Boneh-Franklin: only the identity's key decrypts", () => {
  const output = run("boneh-franklin");
  expect(output).toMatch(/^Alice reads: attack at dawn\nBob reads: [0-9a-f]{28}\n$/);
  expect(output).not.toContain(Buffer.from("attack at dawn").toString("hex"));
});

test("BLS: a signature holds for its message and its key alone", () => {
  expect(run("bls")).toBe("as signed: true\nanother message: false\nanother key: false\n");
});
