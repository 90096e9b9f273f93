import { FILE_NAMES } from "@anonattest/api";
import { fileOf, type Inputs } from "./inputs.js";

type Name = keyof typeof FILE_NAMES;
export type GroupFiles = { [Key in Name]?: Uint8Array | undefined };

/** A group's files under their usual names. One that it lacks clears its field. */
export function groupInputs(files: GroupFiles): Partial<Inputs> {
  return Object.fromEntries(
    (Object.keys(FILE_NAMES) as Name[]).map((name) => [
      name === "publicKey" ? "group" : name,
      files[name] && fileOf(FILE_NAMES[name], files[name]),
    ]),
  );
}
