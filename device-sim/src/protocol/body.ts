/** From what a caller passes to the fields of a request. A wrong type is a `TypeError`. */

import { curveOfFile } from "../curves.js";
import { concat, integer } from "./bytes.js";
import { CURVE_BYTES, FIELD_BYTES, FIELD_HEADER_BYTES, FIELDS } from "./constants.js";

/** Bytes, or a string that stands for its UTF-8. */
export type BytesOrText = Uint8Array | string;

export type FieldName = keyof typeof FIELDS;
export type Field = readonly [name: FieldName, value: Uint8Array];

const TEXT_FIELDS: readonly FieldName[] = ["message", "basename", "issuerName", "verifierNonce"];

/** Undefined where the caller chooses the size. */
export function fixedSizeOf([name, value]: Field): number | undefined {
  if (name === "precomputation") return CURVE_BYTES[curveOfFile(value)].epid.memberPrecomputation;
  return (FIELD_BYTES as Partial<Record<FieldName, number>>)[name];
}

export function field(name: FieldName, value: unknown): Field {
  const mayBeText = TEXT_FIELDS.includes(name);
  if (mayBeText && typeof value === "string") return [name, new TextEncoder().encode(value)];
  if (!ArrayBuffer.isView(value)) {
    throw new TypeError(`${name} must be ${mayBeText ? "a string or " : ""}a Uint8Array`);
  }
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const size = fixedSizeOf([name, bytes]) ?? bytes.length;
  if (bytes.length !== size) {
    throw new TypeError(`${name} must have ${size} bytes, but has ${bytes.length}`);
  }
  return [name, bytes];
}

/** Refuses unknown names: a misspelt `sigRl` or `ca` would otherwise switch a check off. */
export function fieldsOf(
  options: object,
  required: readonly FieldName[],
  optional: readonly FieldName[] = [],
): Field[] {
  if (typeof options !== "object" || options === null)
    throw new TypeError("options must be an object");
  const known: readonly string[] = [...required, ...optional];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new TypeError(`there is no option "${unknown}"`);
  const values: Partial<Record<FieldName, unknown>> = options;
  const given = optional.filter((name) => values[name] !== undefined);
  return [...required, ...given].map((name) => field(name, values[name]));
}

export function sizeOf(fields: readonly Field[]): number {
  return fields.reduce((size, [, value]) => size + FIELD_HEADER_BYTES + value.length, 0);
}

export function encodeBody(fields: readonly Field[]): Uint8Array {
  return concat(
    fields.flatMap(([name, value]) => [
      Uint8Array.of(FIELDS[name]),
      integer(value.length, 4),
      value,
    ]),
  );
}

/** The body, and the same fields as views of it, which the caller can no longer change. */
export function captured(given: readonly Field[]): { body: Uint8Array; fields: Field[] } {
  const body = encodeBody(given);
  let end = 0;
  const fields = given.map(([name, { length }]): Field => {
    end += FIELD_HEADER_BYTES + length;
    return [name, body.subarray(end - length, end)];
  });
  return { body, fields };
}
