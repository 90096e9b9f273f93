import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const WORKER_QUERY = "?worker&url";
const CLIENT_MODULES =
  /(api.src.(operation|fields|problems|limits|bodies|messages)|client.src.(client|replies|waiting|errors)\.ts|backend.relay\.ts)/;

/** Vite bundles each worker apart. As chunks of the page's build, they share one copy of the SDK. */
function workersAsChunks() {
  return {
    name: "workers-as-chunks",
    apply: "build",
    enforce: "pre",
    async resolveId(source, importer) {
      if (!source.endsWith(WORKER_QUERY)) return null;
      const { id } = await this.resolve(source.slice(0, -WORKER_QUERY.length), importer);
      return `\0worker:${id}:url`;
    },
    load(id) {
      const path = id.match(/^\0worker:(.*):url$/)?.[1];
      if (!path) return null;
      const chunk = this.emitFile({ type: "chunk", id: path });
      return `export default import.meta.ROLLUP_FILE_URL_${chunk};`;
    },
  };
}

/** Vite gathers the licences of code alone. */
function withFontLicence() {
  return {
    name: "with-font-licence",
    generateBundle() {
      const path = createRequire(import.meta.url).resolve("@fontsource-variable/geist/LICENSE");
      this.emitFile({ type: "asset", fileName: "FONT-LICENSE.txt", source: readFileSync(path) });
    },
  };
}

/** The development server injects inline scripts and styles. */
function withoutPolicyInDevelopment() {
  return {
    name: "without-policy-in-development",
    apply: "serve",
    transformIndexHtml: (html) => html.replace(/<meta http-equiv="Content-Security-Policy".*/, ""),
  };
}

export default defineConfig({
  base: "./",
  define: { ANONATTEST_VERSION: JSON.stringify(version) },
  plugins: [react(), workersAsChunks(), withFontLicence(), withoutPolicyInDevelopment()],
  optimizeDeps: { exclude: ["@sqlite.org/sqlite-wasm"] },
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    // The policy allows no data: URL.
    assetsInlineLimit: 0,
    // It would make every dynamic import touch the document, which a worker lacks. So does an
    // import of anything with a style sheet, which only pages have.
    modulePreload: false,
    license: { fileName: "BUNDLED-LICENSES.txt" },
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            // One chunk, so that zod is configured before any page or worker makes a schema.
            { name: "zod", test: /node_modules[\\/]zod|without-eval/ },
            // The first page needs all of each, and one file compresses better than several.
            { name: "react", test: /node_modules.react(-dom|-router)?[\\/]|ui.button\.tsx/ },
            { name: "client", test: CLIENT_MODULES, includeDependenciesRecursively: false },
          ],
        },
      },
    },
  },
});
