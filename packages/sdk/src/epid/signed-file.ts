import { check } from "../check.js";
import { FILE_TYPES } from "../constants/epid.js";
import { namesOf } from "../constants/shared.js";
import { type Bytes, checkOptions, toBytes, toChoice } from "../inputs.js";
import { limitOf } from "../limits.js";
import { NULL } from "../runtime/workspace.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";

export type FileType = keyof typeof FILE_TYPES;

export interface SignedFileOptions {
  type: FileType;
  file: Bytes;
  /** The certificate of the CA that must have signed the file. */
  ca: Bytes;
}

/** @internal The bare contents of a file. Without `ca` it may be signed or bare. */
export function bodyOf(
  workspace: EpidWorkspace,
  type: FileType,
  file: unknown,
  ca?: Uint8Array,
): Uint8Array {
  const fileBytes = toBytes(file, "file", limitOf(type));
  return workspace.call([], (core) => {
    const body = workspace.putWords(NULL, 0);
    check(
      core.anonattest_file_open(
        body,
        FILE_TYPES[type],
        workspace.putSpan(fileBytes),
        workspace.putSpan(ca),
      ),
      "file",
      fileBytes,
      { kind: type, ca, curve: workspace.curve },
    );
    return workspace.takeSpan(body);
  });
}

/**
 * Checks the CA's signature on a file, and returns its bare contents without examining them.
 *
 * @example
 * const bareList = await openSignedFile({ type: "sigRl", file, ca });
 */
export async function openSignedFile(options: SignedFileOptions): Promise<Uint8Array> {
  checkOptions(options, "openSignedFile", ["type", "file", "ca"]);
  const type = toChoice(options.type, "type", namesOf(FILE_TYPES));
  return withWorkspace(options, (workspace, { file, ca }) =>
    bodyOf(workspace, type, file, toBytes(ca, "ca")),
  );
}
