import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { installNode, NODE_VERSIONS } from "../../scripts/toolchain.mjs";
import { spawn, succeed } from "../support/processes.ts";
import { etaSuccess, installApp, success } from "./app.ts";

let cwd: string;
beforeAll(() => {
  cwd = installApp();
  const bundle = { entryPoints: ["node.mjs"], outfile: "bundle.cjs", platform: "node" };
  buildSync({ ...bundle, absWorkingDir: cwd, bundle: true });
});

describe.each(NODE_VERSIONS)("Node %s", (version) => {
  test.each([
    ["ESM", "node.mjs"],
    ["CommonJS", "node.cjs"],
    ["an esbuild bundle", "bundle.cjs"],
  ])("runs the SDK from %s, with no warning", (_, script) => {
    const node = installNode(version);
    expect(succeed(node, ["--version"])).toBe(`v${version}\n`);
    const { exit, stdout, stderr } = spawn(node, [script], { cwd, timeout: 120_000 });
    expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
    expect(JSON.parse(stdout)).toEqual(success(2));
  });

  test.each(["eta-node.mjs", "eta-node.cjs"])("runs %s, with no warning", (script) => {
    const { exit, stdout, stderr } = spawn(installNode(version), [script], { cwd });
    expect([exit, stderr, JSON.parse(stdout)]).toEqual([0, "", etaSuccess()]);
  });
});
