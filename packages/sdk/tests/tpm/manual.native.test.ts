import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, test } from "vitest";
import { ROOT } from "../../../../scripts/run.mjs";
import { expectExamples, expectTranscripts } from "../../../../tests/support/markdown.ts";
import { CLI, scratchFolder, USER_ENV } from "../../../../tests/support/processes.ts";

// The page's blocks are marked "swtpm", which keeps them from the suite that has only Node.
test("docs/tpm.md does what it shows", () => {
  const cwd = scratchFolder();
  const bin = join(cwd, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cwd, "node_modules/anonattest"));
  symlinkSync(CLI, join(bin, "anonattest"));
  onTestFinished(() => {
    const pidFile = join(cwd, "tpm.pid");
    if (existsSync(pidFile)) process.kill(Number.parseInt(readFileSync(pidFile, "utf8"), 10));
  });

  const env = { ...USER_ENV, PATH: bin + delimiter + USER_ENV.PATH };
  expectTranscripts("docs/tpm.md", { cwd, env }, "console swtpm");
  expectExamples("docs/tpm.md", cwd, "js swtpm");
});
