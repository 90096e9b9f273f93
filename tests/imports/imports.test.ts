// Imports run one way, in TypeScript and in C.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { peerDependencies } from "../../package.json";
import { ROOT } from "../../scripts/run.mjs";
import { filesMatching } from "../support/sources.ts";
import { graphOf, walk } from "./graph.ts";
import { FOR_WORKERS, LAYERS } from "./layers.ts";

const SOURCES = new Map(
  filesMatching(
    ...["packages/*", "device-sim", "web-demo"].flatMap((at) => [
      `${at}/package.json`,
      `${at}/src/*`,
    ]),
    ...["core/include", "core/src", "device-sim/firmware", "wasm/src"],
  ).map((path) => [path, readFileSync(join(ROOT, path), "utf8")]),
);

const LONGEST_FIRST = [...new Set(Object.entries(LAYERS).flat(2))].sort(
  (a, b) => b.length - a.length,
);
const layerOf = (path) => LONGEST_FIRST.find((layer) => path.startsWith(layer));
const isLibrary = ({ to, isByPath }) => isByPath === false && to !== "node:" && !SOURCES.has(to);

function faultOf(edge, packageOf) {
  const { from, to } = edge;
  const own = packageOf(from);
  const isDeclared = (name) => name in { ...own.dependencies, ...peerDependencies };
  if (isLibrary(edge)) return isDeclared(to) ? undefined : "is not in package.json";
  const layer = layerOf(from);
  if (!LAYERS[layer]) return "is imported by a file of no layer";
  if (layerOf(to) !== layer && !LAYERS[layer].includes(layerOf(to))) return "is not beneath it";
  const other = packageOf(to);
  if (!other || other === own || !/\.tsx?$/.test(to)) return undefined;
  if (edge.isByPath) return "is private to its package";
  return isDeclared(other.name) ? undefined : "is not in package.json";
}

function faultsOf(sources) {
  const { edges, packageOf } = graphOf(sources);
  const { cycles } = walk(edges, sources.keys());
  const inConsole = edges.filter(({ from }) => from.startsWith("web-demo/"));
  const page = walk(inConsole, ["web-demo/src/main.tsx"]).seen;
  return [
    ...edges.flatMap((edge) => {
      const fault = faultOf(edge, packageOf);
      return fault ? [`${edge.from}: ${edge.to} ${fault}`] : [];
    }),
    ...cycles.map((cycle) => `${cycle.join(" > ")} is a cycle`),
    ...inConsole
      .filter(({ from, to, runs }) => runs && page.has(from) && FOR_WORKERS.includes(layerOf(to)))
      .map(({ from, to }) => `${from}: ${to} would run on the main thread`),
  ];
}

test("every import runs the way that docs/architecture.md says", () => {
  expect(faultsOf(SOURCES)).toEqual([]);
});

const WRONG_WAY = "is not beneath it";

test.each([
  ["packages/sdk/src/planted.ts", 'import type { Group } from "@anonattest/api";', WRONG_WAY],
  ["device-sim/src/planted.ts", 'export * from "@anonattest/sdk/epid";', WRONG_WAY],
  ["packages/client/src/planted.ts", 'await import("@anonattest/authority");', WRONG_WAY],
  ["packages/authority/src/planted.ts", 'import {\n  open,\n} from "node:fs";', WRONG_WAY],
  ["packages/authority/src/planted.ts", 'import fs from "fs";', WRONG_WAY],
  ["packages/authority/src/planted.ts", 'import "./node/index.js";', WRONG_WAY],
  ["web-demo/src/lib/planted.ts", 'import "@anonattest/authority/node";', WRONG_WAY],
  ["packages/cli/src/files/planted.ts", 'import "../commands/sign.js";', WRONG_WAY],
  ["web-demo/src/ui/planted.ts", 'import "../app/pages.js";', WRONG_WAY],
  ["packages/cli/src/planted.ts", 'import "../../api/src/index.js";', "is private to its package"],
  ["packages/sdk/src/files/planted.ts", 'import "../daa/group.js";', WRONG_WAY],
  ["packages/sdk/src/epid/planted.ts", 'import "../daa/group.js";', WRONG_WAY],
  ["packages/sdk/src/planted.ts", 'import { z } from "zod";', "is not in package.json"],
  ["packages/planted/src/index.ts", 'import "node:fs";', "is imported by a file of no layer"],
  ["packages/api/src/encoding.ts", 'import "./index.js";', "is a cycle"],
  ["web-demo/src/app/pages.ts", 'import "@anonattest/sdk/daa";', "would run on the main thread"],
  ["core/src/field/planted.c", '#include "curve/curve.h"', WRONG_WAY],
  ["core/src/daa/planted.c", '#include "epid/wire.h"', WRONG_WAY],
  ["core/src/epid/planted.c", '#include "curve/fp256bn/encoding.c"', WRONG_WAY],
  ["core/src/curve/bls12_381/planted.c", '#include "../fp256bn/twist.c"', WRONG_WAY],
  ["core/include/anonattest/planted.h", '#include "config.h"', WRONG_WAY],
  ["core/src/util/bytes.h", '#include "util/bytes.h"', "is a cycle"],
  ["device-sim/firmware/app/planted.c", '#include "epid/types.h"', WRONG_WAY],
  ["device-sim/firmware/app/planted.c", '#include "drivers/nrf.h"', WRONG_WAY],
  ["device-sim/firmware/boards/planted.c", "#include <anonattest/common.h>", WRONG_WAY],
])("%s may not say %j", (path, line, fault) => {
  const sources = new Map(SOURCES).set(path, `${line}\n${SOURCES.get(path) ?? ""}`);
  const about = faultsOf(sources).filter((said) => said.includes(path));
  expect(about).toContainEqual(expect.stringContaining(fault));
});
