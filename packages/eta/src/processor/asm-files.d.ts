/** The build inlines an .asm file as its text. */
declare module "*.asm" {
  const source: string;
  export default source;
}
