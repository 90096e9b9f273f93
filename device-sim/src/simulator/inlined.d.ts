/** The build inlines an image as a data URL in base64. */
declare module "*.bin?url&inline" {
  const url: string;
  export default url;
}

/** The build bundles the named file into one script, and inlines its text. */
declare module "*?worker" {
  const source: string;
  export default source;
}
