// The usual suites, with the SDK's source in place of its build, so that each line is counted once.

import { dirname, join } from "node:path";
import * as esbuild from "esbuild";
import { mergeConfig } from "vitest/config";
import { inlineWorkers, labelledWasm } from "../../scripts/inline.mjs";
import { ROOT } from "../../scripts/run.mjs";
import usual from "../../vitest.config.mjs";

const SDK = join(ROOT, "packages/sdk/src");
const INLINED = "\0inlined:";

function wasmModule(path, isLazy) {
  const { id, bytes } = labelledWasm(path);
  const text = JSON.stringify(bytes.toString("base64"));
  return `export default { id: "${id}", base64: ${isLazy ? "async () => " : ""}${text} };`;
}

async function workerModule(request) {
  const { outputFiles } = await esbuild.build({
    stdin: { contents: `export { default } from ${JSON.stringify(request)};`, resolveDir: "/" },
    ...{ absWorkingDir: ROOT, target: "es2022", bundle: true, format: "esm", write: false },
    plugins: [inlineWorkers()],
  });
  return outputFiles[0].text;
}

/** Gives what scripts/inline.mjs does. The request is encoded, or Vite would act on its ending. */
const inlineAsTheBuildDoes = {
  name: "inline",
  enforce: "pre",
  resolveId(request, importer) {
    if (!importer?.startsWith(SDK) || !/(\.wasm|\?lazy|\?worker)$/.test(request)) return undefined;
    return INLINED + Buffer.from(join(dirname(importer), request)).toString("hex");
  },
  load(id) {
    if (!id.startsWith(INLINED)) return undefined;
    const request = Buffer.from(id.slice(INLINED.length), "hex").toString();
    const [path, query] = request.split("?");
    return query === "worker" ? workerModule(request) : wasmModule(path, query === "lazy");
  },
};

export default mergeConfig(usual, {
  root: ROOT,
  plugins: [inlineAsTheBuildDoes],
  resolve: {
    alias: [{ find: /^@anonattest\/sdk\/(epid|daa)$/, replacement: `${SDK}/$1/index.ts` }],
  },
  test: { coverage: { enabled: true, provider: "v8", reporter: ["lcovonly"] } },
});
