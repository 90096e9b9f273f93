/** The build inlines a .wasm file: see scripts/inline.mjs. */
declare module "*.wasm" {
  const wasm: { readonly base64: string };
  export default wasm;
}
