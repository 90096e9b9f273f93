/** What the entry point of every scheme exports. */

export type { CaOptions } from "./ca.js";
export { CURVES, type Curve } from "./curves.js";
export { AnonattestError } from "./errors.js";
export { type DecodeOptions, decodeText, type FileForm, maxFileSize } from "./files/decode.js";
export { curveOf, schemeOfGroup } from "./files/detect.js";
export type { FileReport, InspectOptions } from "./files/inspect.js";
export type { FileKind, FileScheme } from "./files/kinds.js";
export type { Bytes, BytesOrHex, BytesOrText } from "./inputs.js";
export { LIMITS } from "./limits.js";
export {
  type ErrorCode,
  explainResult,
  type Outcome,
  type Reason,
  type Status,
} from "./results.js";
export { provideWasm } from "./runtime/modules.js";
export type {
  CancelOptions,
  PoolOptions,
  Progress,
  VerifyManyOptions,
} from "./runtime/pool/types.js";
export type { Link, ListKind, ListVersions, Verdict } from "./verdict.js";
