import { type DecodeOptions, decodeFileOf } from "../../files/decode.js";
import { type FileReport, type InspectOptions, inspectFileOf } from "../../files/inspect.js";
import type { BytesOrText } from "../../inputs.js";
import { withWorkspace } from "../core.js";
import { examine } from "./readers.js";

/**
 * The exact bytes, in a new array, of an ECC-DAA file in any text form. Never use it on a message.
 *
 * @example
 * const privRl = decodeFile(await readFile("rogues.hex"), { kind: "privRl" });
 */
export function decodeFile(file: BytesOrText, options: DecodeOptions = {}): Uint8Array {
  return decodeFileOf("daa", file, options);
}

/**
 * Names and explains an ECC-DAA file. Any bytes give a report: one of EPID is only named.
 *
 * @example
 * const { kind, groupId, proven, problem } = await inspectFile(upload);
 */
export function inspectFile(file: BytesOrText, options: InspectOptions = {}): Promise<FileReport> {
  return inspectFileOf({ scheme: "daa", withWorkspace, examine }, file, options);
}
