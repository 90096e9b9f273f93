/** The build inlines a .wasm file as base64, which every bundler and runtime can load. */
declare module "*.wasm" {
  const wasm: import("./runtime/modules.js").InlinedWasm;
  export default wasm;
}

/** The same in a script of its own, which is imported only when the module is needed. */
declare module "*.wasm?lazy" {
  const wasm: import("./runtime/modules.js").InlinedWasm;
  export default wasm;
}

/** The build bundles the named file into one script, without any .wasm, and inlines its text. */
declare module "*?worker" {
  const source: string;
  export default source;
}
