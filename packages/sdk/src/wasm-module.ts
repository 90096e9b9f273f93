/** A `WebAssembly.Module`, which is what an edge runtime makes of an imported .wasm file. */
declare const module: object;
export default module;
