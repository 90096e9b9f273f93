/**
 * The eta-T pairing and its programmable processor.
 * For study and hardware modelling only: it has about 59 bits of security.
 */

export { type Curve, type CurveOptions, createCurve, type Multiplier } from "./curve.js";
export type { Four } from "./encoding.js";
export { EtaError } from "./errors.js";
export type { Field, Tower } from "./field.js";
export type { Gt, Point } from "./groups.js";
export type { Bytes, BytesOrText } from "./inputs.js";
export { CURVES, type CurveParameters } from "./parameters.js";
export * from "./processor/index.js";
export { type Ciphertext, createSkKem, type SkKem, type SkKemOptions } from "./sk-kem.js";
export { SECURITY_WARNING } from "./warning.js";
