import { type DecodeOptions, decodeFileOf } from "../../files/decode.js";
import { type FileReport, type InspectOptions, inspectFileOf } from "../../files/inspect.js";
import type { BytesOrText } from "../../inputs.js";
import { withWorkspace } from "../core.js";
import { examine } from "./readers.js";

/**
 * Returns the exact bytes of a key, list, certificate or signature that is held as raw bytes, hex,
 * base64 or a C array. The result is always a new array. Never use it on a message.
 *
 * @example
 * const group = decodeFile(await readFile("pubkey.h"), { kind: "group" });
 */
export function decodeFile(file: BytesOrText, options: DecodeOptions = {}): Uint8Array {
  return decodeFileOf("epid2", file, options);
}

/**
 * Names and explains a file in any form that `decodeFile` takes. Any bytes give a report.
 *
 * @example
 * const { kind, version, count, problem } = await inspectFile(upload);
 */
export function inspectFile(file: BytesOrText, options: InspectOptions = {}): Promise<FileReport> {
  return inspectFileOf({ scheme: "epid2", withWorkspace, examine }, file, options);
}
