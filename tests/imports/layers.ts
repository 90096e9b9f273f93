// The directions of docs/architecture.md. A file is in the layer whose name is the longest start of
// its path. It may import from that layer and from those listed here, and from no other.

const API = "packages/api/src/";
const AUTHORITY = "packages/authority/src/";
const AUTHORITY_ON_NODE = "packages/authority/src/node/";
const BENCH = "packages/bench/src/";
const CLIENT = "packages/client/src/";
const CSV = "packages/csv/src/";
const DEVICE = "device-sim/src/";
const DEVICE_LINKS = "device-sim/src/links/";
const DEVICE_ON_NODE = "device-sim/src/node.ts";
const ETA = "packages/eta/src/";
const SDK = "packages/sdk/src/";
const SCHEMES = [`${SDK}epid/`, `${SDK}daa/`];
const WASM = "wasm/prebuilt/";
const NODE = "node:";

const PORTABLE = [API, AUTHORITY, BENCH, CLIENT, CSV, DEVICE, ETA, ...SCHEMES, WASM];

const PACKAGES = {
  ...stack(SDK, ["", ["epid/", "daa/"]], [WASM]),
  [ETA]: [WASM, "core/eta/programs/"],
  [DEVICE]: ["device-sim/images/"],
  [DEVICE_LINKS]: [DEVICE, NODE],
  [DEVICE_ON_NODE]: [DEVICE, DEVICE_LINKS],
  [API]: [],
  [CSV]: [],
  [BENCH]: [...SCHEMES, CSV],
  [CLIENT]: [API, ...SCHEMES, DEVICE],
  [AUTHORITY]: [API, ...SCHEMES],
  [AUTHORITY_ON_NODE]: [AUTHORITY, API, ...SCHEMES, NODE],
};

/** Each may import those before it, and `ground`. Those in one inner list may not see each other. */
function stack(folder, levels, ground) {
  const named = levels.map((level) => [level].flat().map((name) => folder + name));
  return Object.fromEntries(
    named.flatMap((level, height) =>
      level.map((name) => [name, [...ground, ...named.slice(0, height).flat()]]),
    ),
  );
}

const CLI = stack(
  "packages/cli/src/",
  [
    ...["terminal/", "failure.ts", "decode-argument.ts", ["formats/", "schemes/"], "files/"],
    ...["arguments/", "signatures/"],
    ["authority/", "batch/", "bench/", "demo/", "device/", "eta/", "tpm/"],
    ...["operator/", "agent/", "sample/", "commands/", ""],
  ],
  [...PORTABLE, AUTHORITY_ON_NODE, DEVICE_ON_NODE, NODE],
);

const CONSOLE = stack(
  "web-demo/src/",
  ["lib/", "workers/", "backend/", ["fleet/", "files/", "ui/"], "pages/", "app/", ""],
  [...PORTABLE, "device-sim/figures.json"],
);

const PUBLIC = "core/include/anonattest/";
const PUBLIC_EPID = `${PUBLIC}epid/`;
const PUBLIC_DAA = `${PUBLIC}daa/`;
const HEADERS = [PUBLIC, PUBLIC_EPID, PUBLIC_DAA];

const SHARED = stack(
  "core/src/",
  [
    "config.h",
    "util/",
    ["field/", "hash/"],
    ["ca/", "cipher/", "curve/"],
    "multiples/",
    "protocol/",
    "lists/",
  ],
  [PUBLIC],
);
const BELOW_SCHEMES = [PUBLIC, ...Object.keys(SHARED)];
const EPID = ["core/src/epid/", PUBLIC_EPID, ...BELOW_SCHEMES];
const DAA = ["core/src/daa/", PUBLIC_DAA, ...BELOW_SCHEMES];

/** A curve's folder, its files for each scheme, and its two translation units. */
function curve(name) {
  const own = `core/src/curve/${name}/`;
  return {
    [own]: BELOW_SCHEMES,
    [`${own}epid_`]: [own, ...EPID],
    [`${own}daa_`]: [own, ...DAA],
    [`core/src/${name}.c`]: [own, `${own}epid_`, ...EPID],
    [`core/src/daa_${name}.c`]: [own, `${own}daa_`, ...DAA],
  };
}

const CORE = {
  [PUBLIC]: [],
  [PUBLIC_EPID]: [PUBLIC],
  [PUBLIC_DAA]: [PUBLIC],
  ...SHARED,
  "core/src/epid/": EPID,
  "core/src/daa/": DAA,
  ...curve("fp256bn"),
  ...curve("bls12_381"),
};

const ARITHMETIC = [...BELOW_SCHEMES, "core/src/curve/fp256bn/", "core/src/curve/bls12_381/"];
const BOARD_CONTRACT = "device-sim/firmware/app/board.h";
const RUNTIME = "device-sim/firmware/runtime/";
const BOARDS = "device-sim/firmware/boards/";

const OVER_THE_CORE = {
  [BOARD_CONTRACT]: [],
  [RUNTIME]: [BOARD_CONTRACT],
  [BOARDS]: [BOARD_CONTRACT, RUNTIME],
  // Its generator and its wiping are the core's, so that the flash holds each once.
  "device-sim/firmware/app/": [BOARD_CONTRACT, ...HEADERS, "core/src/hash/"],
  // These two time the arithmetic itself.
  "device-sim/firmware/measure/": [BOARD_CONTRACT, RUNTIME, BOARDS, ...HEADERS, ...ARITHMETIC],
  "wasm/src/primitives.c": ARITHMETIC,
  "wasm/src/": HEADERS,
};

export const LAYERS = { ...PACKAGES, ...CLI, ...CONSOLE, ...CORE, ...OVER_THE_CORE };

/** The console's page may name their types. Only its workers run them. */
export const FOR_WORKERS = [AUTHORITY, DEVICE, ETA, ...SCHEMES];
