/** Set by the build, from the root package. */
declare const ANONATTEST_VERSION: string;

/** The build copies the file beside the bundle, and gives its path from there. */
declare module "*.wasm" {
  const path: string;
  export default path;
}
