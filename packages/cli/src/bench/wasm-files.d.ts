/** The build copies the file beside the bundle, and gives its path from there. */
declare module "*.wasm" {
  const path: string;
  export default path;
}
