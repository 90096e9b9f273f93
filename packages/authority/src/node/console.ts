/** The built console, served from a table of its folder. No request ever names a path on disk. */

import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { parseAccept } from "hono/utils/accept";
import { getMimeType } from "hono/utils/mime";
import { hasTag } from "../http/responses.js";

const PAGE = "index.html";
const BACKEND = '<meta name="anonattest-backend" content=';
const POLICY = /<meta\s+http-equiv="Content-Security-Policy"\s+content="([^"]+)"/i;
/** Their names hold a hash of their contents. */
const IMMUTABLE = "/assets/";
const COMPRESSED_ALREADY = /^(font\/woff|image\/(?!svg|x-icon))/;

interface Body {
  readonly bytes: Uint8Array;
  readonly etag: string;
}

/** Undefined if the request is not for one of the console's files. */
export type ServeConsole = (request: Request) => Promise<Response> | undefined;

function bodyOf(bytes: Uint8Array): Body {
  return { bytes, etag: `"${createHash("sha256").update(bytes).digest("base64url")}"` };
}

/** A failure is not remembered. */
function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make().catch((error) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

function acceptsGzip({ headers }: Request): boolean {
  const accepted = parseAccept(headers.get("accept-encoding") ?? "");
  const named = (name: string) => accepted.find(({ type }) => type.toLowerCase() === name);
  return ((named("gzip") ?? named("*"))?.q ?? 0) > 0;
}

/** The page states its policy, for a host of static files. Only a header can forbid framing. */
function guardsOf(page: string): Record<string, string> {
  const stated = page.match(POLICY)?.[1];
  if (!stated) throw new Error(`its ${PAGE} states no Content-Security-Policy`);
  const directives = stated.replaceAll("&#39;", "'").replace(/\s+/g, " ").split(";");
  const policy = [...directives.map((each) => each.trim()), "frame-ancestors 'none'"];
  return {
    "content-security-policy": policy.filter(Boolean).join("; "),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
  };
}

/** It is read when it is first asked for, and compressed when that is first accepted. */
function fileAt(path: string, read: () => Promise<Uint8Array>, guards: Record<string, string>) {
  const type = getMimeType(path) ?? "application/octet-stream";
  const common = {
    ...guards,
    "cache-control": path.startsWith(IMMUTABLE)
      ? "public, max-age=31536000, immutable"
      : "no-cache",
    vary: "accept-encoding",
  };
  const plain = once(async () => bodyOf(await read()));
  const compressed = once(async () => bodyOf(await promisify(gzip)((await plain()).bytes)));
  return async (request: Request): Promise<Response> => {
    const isCompressed = !COMPRESSED_ALREADY.test(type) && acceptsGzip(request);
    const { bytes, etag } = await (isCompressed ? compressed : plain)();
    if (hasTag(request.headers.get("if-none-match"), etag)) {
      return new Response(null, { status: 304, headers: { ...common, etag } });
    }
    const headers = {
      ...common,
      etag,
      "content-type": type,
      "content-length": String(bytes.length),
      ...(isCompressed && { "content-encoding": "gzip" }),
    };
    return new Response(request.method === "HEAD" ? null : (bytes as BodyInit), { headers });
  };
}

/** Each begins with a slash. Links and hidden files are left out. */
async function pathsIn(folder: string, within = ""): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(folder, within), { withFileTypes: true })) {
    const path = `${within}/${entry.name}`;
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile()) paths.push(path);
    if (entry.isDirectory()) paths.push(...(await pathsIn(folder, path)));
  }
  return paths;
}

/** Throws if the folder holds no console. */
export async function loadConsole(folder: string): Promise<ServeConsole> {
  const built = await readFile(join(folder, PAGE), "utf8");
  const guards = guardsOf(built);
  const files = new Map(
    (await pathsIn(folder)).map((path) => [
      encodeURI(path),
      fileAt(path, () => readFile(join(folder, path)), guards),
    ]),
  );
  const page = Buffer.from(built.replace(`${BACKEND}"tab"`, `${BACKEND}"server"`));
  const servePage = fileAt(PAGE, async () => page, guards);
  files.set("/", servePage).set(`/${PAGE}`, servePage);
  return (request) => {
    if (request.method !== "GET" && request.method !== "HEAD") return undefined;
    return files.get(new URL(request.url).pathname)?.(request);
  };
}
