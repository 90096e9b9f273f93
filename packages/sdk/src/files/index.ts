export {
  type DecodeOptions,
  decodeFile,
  decodeText,
  type FileForm,
  maxFileSize,
} from "./decode.js";
export { type FileReport, type InspectOptions, inspectFile } from "./inspect.js";
export type { FileKind, FileScheme } from "./kinds.js";
