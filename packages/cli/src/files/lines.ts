/** Cuts a stream into lines, and holds no more of a line than its limit. */

import { BOM_BYTES, encodingOf } from "@anonattest/api/basics";

const LF = 0x0a;
const CR = 0x0d;

export interface Line {
  /** From 1, as an editor counts. */
  readonly number: number;
  /** In UTF-8. Undefined if the line is longer than the limit. */
  readonly bytes: Buffer | undefined;
  /** About how many bytes of the input lie before its end. */
  readonly position: number;
}

/** Passes UTF-8 on, and converts the UTF-16 that PowerShell writes. `read` is the size before. */
async function* asUtf8(
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<[chunk: Buffer, read: number]> {
  let start: Buffer | undefined = Buffer.alloc(0);
  let utf16: InstanceType<typeof TextDecoder> | undefined;
  for await (let chunk of chunks) {
    if (start) {
      start = Buffer.concat([start, chunk]);
      if (start.length < BOM_BYTES) continue;
      const encoding = encodingOf(start);
      if (encoding !== "utf-8") utf16 = new TextDecoder(encoding);
      [chunk, start] = [start, undefined];
    }
    yield [utf16 ? Buffer.from(utf16.decode(chunk, { stream: true })) : chunk, chunk.length];
  }
  yield [start ?? Buffer.from(utf16?.decode() ?? ""), 0];
}

/** Turns CR LF and a lone CR into LF, also where a chunk ends between the two. */
function lineEndConverter(): (chunk: Buffer) => Buffer {
  let isAfterCr = false;
  return (chunk) => {
    const rest = isAfterCr && chunk[0] === LF ? chunk.subarray(1) : chunk;
    if (chunk.length > 0) isAfterCr = chunk.at(-1) === CR;
    if (!rest.includes(CR)) return rest;
    return Buffer.from(rest.toString("latin1").replace(/\r\n?/g, "\n"), "latin1");
  };
}

/** A line that is too long is reported as soon as that is known, and the rest of it is dropped. */
export async function* linesOf(chunks: AsyncIterable<Buffer>, limit: number): AsyncGenerator<Line> {
  let number = 1;
  let parts: Buffer[] | undefined = [];
  let size = 0;
  let passed = 0;
  const convertLineEnds = lineEndConverter();
  for await (const [text, read] of asUtf8(chunks)) {
    const chunk = convertLineEnds(text);
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(LF, start);
      const end = found < 0 ? chunk.length : found;
      const position = passed + (read * end) / chunk.length;
      size += end - start;
      if (parts && size > limit) {
        parts = undefined;
        yield { number, bytes: undefined, position };
      }
      parts?.push(chunk.subarray(start, end));
      if (found < 0) break;
      const bytes = parts && Buffer.concat(parts);
      [parts, size, start] = [[], 0, end + 1];
      if (bytes) yield { number, bytes, position };
      number++;
    }
    passed += read;
  }
  if (parts && size > 0) yield { number, bytes: Buffer.concat(parts), position: passed };
}
