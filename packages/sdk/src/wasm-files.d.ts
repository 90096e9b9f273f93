/** The build inlines a .wasm file as base64, which every bundler and runtime can load. */
declare module "*.wasm" {
  const base64: string;
  export default base64;
}
