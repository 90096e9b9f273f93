// Vitest's global set-up: a folder for what the suites of one run share, as inject("runFolder").

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "anonattest-run-"));
  project.provide("runFolder", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
