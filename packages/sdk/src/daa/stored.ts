/** The files that a member keeps: its key, or a host's state. */

import { areEqual, beginsWith } from "../bytes.js";
import { checkCurve, misfitError } from "../check.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import {
  containerKindOf,
  type StoredFields,
  type StoredKind,
  storedFieldsOn,
  storedSizeOf,
} from "../files/daa-container.js";
import { fieldsOf } from "../files/fields.js";
import { headerOf, OWN_HEADER_BYTES } from "../files/header.js";

type Stored<Kind extends StoredKind> = Record<"groupId" | keyof StoredFields[Kind], Uint8Array>;

/** Views of the fields. The file has the size of its kind. */
function viewsOf<Kind extends StoredKind>(
  kind: Kind,
  curve: Curve,
  file: Uint8Array,
): Stored<Kind> {
  return fieldsOf(file.subarray(OWN_HEADER_BYTES), storedFieldsOn(curve)[kind]) as Stored<Kind>;
}

export function writeStored<Kind extends StoredKind>(
  kind: Kind,
  curve: Curve,
  fields: Stored<Kind>,
): Uint8Array {
  const file = new Uint8Array(new ArrayBuffer(storedSizeOf(kind, curve)));
  file.set(headerOf("daa", kind, curve));
  for (const [name, view] of Object.entries<Uint8Array>(viewsOf(kind, curve, file))) {
    view.set(fields[name as keyof Stored<Kind>]);
  }
  return file;
}

/** Views of the fields, which are not examined. With an `id`, another group's file is refused. */
export function readStored<Kind extends StoredKind>(
  kind: Kind,
  file: Uint8Array,
  input: string,
  { curve, id }: { readonly curve: Curve; readonly id?: Uint8Array },
): Stored<Kind> {
  const context = { kind, scheme: "daa", curve } as const;
  const misfit = () => misfitError(kind === "key" ? "key-size" : "file-size", input, file, context);
  if (containerKindOf(file) !== kind || file.length < OWN_HEADER_BYTES) throw misfit();
  checkCurve(file, input, context);
  if (!beginsWith(file, headerOf("daa", kind, curve))) {
    throw new AnonattestError("format-version", { input });
  }
  if (file.length !== storedSizeOf(kind, curve)) throw misfit();
  const fields = viewsOf(kind, curve, file);
  if (id && !areEqual(id, fields.groupId)) {
    throw new AnonattestError("key-other-group", { input });
  }
  return fields;
}
