import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { spawn, succeed, USER_ENV } from "./processes.ts";

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

export function codeBlocks(page, language) {
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms");
  return [...readPage(page).matchAll(fence)].map(([, code]) => code);
}

/** Runs the page's `console` blocks, in which "…" stands for any text within a line. */
export function expectTranscripts(page, options, language = "console") {
  const steps = codeBlocks(page, language).join("").split(/^\$ /m).slice(1);
  expect(steps).not.toEqual([]);
  for (const step of steps) {
    const [, command, shown] = step.match(/^((?:.*\\\n)*.*)\n([\s\S]*)$/);
    const { stdout } = spawn("sh", ["-c", `exec 2>&1\n${command}`], options);
    const pattern = shown.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("…", ".*");
    expect(stdout, command).toMatch(new RegExp(`^${pattern}$`));
  }
}

/** Runs the page's `js` blocks as one module. A comment after console.log is what it must print. */
export function expectExamples(page, cwd, language = "js", env = USER_ENV) {
  const code = codeBlocks(page, language).join("\n");
  const shown = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => line);
  expect(shown).not.toEqual([]);
  writeFileSync(join(cwd, "example.mjs"), code);
  expect(succeed(process.execPath, ["example.mjs"], { cwd, env }).trimEnd().split("\n")).toEqual(
    shown,
  );
}
