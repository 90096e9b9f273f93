/** The files that a member keeps: its key, or a host's state. */

import { AnonattestError, misfitError } from "../errors.js";
import { toHex } from "../hex.js";
import { GROUP_ID_BYTES } from "./constants.js";
import {
  containerKindOf,
  HEADER_BYTES,
  headerOf,
  STORED_FIELDS,
  type StoredKind,
  storedSizeOf,
} from "./container.js";

type Stored<Kind extends StoredKind> = Record<
  "groupId" | keyof (typeof STORED_FIELDS)[Kind],
  Uint8Array
>;

/** Views of the fields. The file has the size of its kind. */
function fieldsOf<Kind extends StoredKind>(kind: Kind, file: Uint8Array): Stored<Kind> {
  const sizes: Record<string, number> = { groupId: GROUP_ID_BYTES, ...STORED_FIELDS[kind] };
  let end = HEADER_BYTES;
  const views = Object.entries(sizes).map(([name, size]) => {
    end += size;
    return [name, file.subarray(end - size, end)];
  });
  return Object.fromEntries(views);
}

export function writeStored<Kind extends StoredKind>(kind: Kind, fields: Stored<Kind>): Uint8Array {
  const file = new Uint8Array(new ArrayBuffer(storedSizeOf(kind)));
  file.set(headerOf(kind));
  for (const [name, view] of Object.entries<Uint8Array>(fieldsOf(kind, file))) {
    view.set(fields[name as keyof Stored<Kind>]);
  }
  return file;
}

/** Views of the fields, which are not examined. With `groupId`, another group's file is refused. */
export function readStored<Kind extends StoredKind>(
  kind: Kind,
  file: Uint8Array,
  input: string,
  groupId?: Uint8Array,
): Stored<Kind> {
  const misfit = () =>
    misfitError(kind === "key" ? "key-size" : "file-size", input, file, { kind, scheme: "daa" });
  if (containerKindOf(file) !== kind || file.length < HEADER_BYTES) throw misfit();
  if (headerOf(kind).some((byte, index) => file[index] !== byte)) {
    throw new AnonattestError("format-version", { input });
  }
  if (file.length !== storedSizeOf(kind)) throw misfit();
  const fields = fieldsOf(kind, file);
  if (groupId && toHex(groupId) !== toHex(fields.groupId)) {
    throw new AnonattestError("key-other-group", { input });
  }
  return fields;
}
