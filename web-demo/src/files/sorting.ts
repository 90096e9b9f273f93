/** Which of several files is which. It loads the SDK, so only a worker imports it. */

import { API_LIMITS, FILE_NAMES } from "@anonattest/api";
import { unzipSync } from "fflate";
import { formatLimit } from "../lib/format.js";
import { GROUP_FIELDS, type GroupField, labelOf, type PerFile } from "../lib/group-files.js";
import { Problem } from "../lib/problem.js";
import { loadScheme } from "../workers/schemes.js";
import { bytesOf, startOf } from "./reading.js";
import { isListBySizeAlone } from "./reports.js";

const MOST_FILES = 64;
const MOST_BYTES = API_LIMITS.largeBody;
const ZIP_START = "PK\x03\x04";
const ONE_GROUP = "give only the files of one group";

const lastPartOf = (path: string) => path.replace(/^.*[\\/]/, "");

/** Counts files as they are met, so that a large archive is refused before it is unpacked. */
function createBudget() {
  let files = 0;
  let bytes = 0;
  return (size: number) => {
    files += 1;
    bytes += size;
    if (files > MOST_FILES) throw new Problem(`there are more than ${MOST_FILES} files`, ONE_GROUP);
    if (bytes <= MOST_BYTES) return true;
    throw new Problem(`the files have more than ${formatLimit(MOST_BYTES)}`, ONE_GROUP);
  };
}

async function unpack(file: File, spend: (size: number) => boolean): Promise<File[]> {
  if (!String.fromCharCode(...(await startOf(file))).startsWith(ZIP_START)) return [file];
  try {
    const entries = unzipSync(await bytesOf(file), {
      // Folders, and the hidden files that macOS adds, are left out.
      filter: ({ name, size, originalSize }) =>
        /^[^.]/.test(lastPartOf(name)) && spend(Math.max(size, originalSize)),
    });
    return Object.entries(entries).map(
      ([path, bytes]) => new File([bytes as BlobPart], lastPartOf(path)),
    );
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(`“${file.name}” is a damaged zip`, "download it again, or unpack it first");
  }
}

/** Also "pubkey.hex", "sensors-pubkey.bin" and "pubkey (1).bin". */
function fieldByName({ name }: File): GroupField | undefined {
  const stem = /([a-z]+)( ?\(\d+\))?(\.[a-z\d]+)*$/.exec(name.toLowerCase())?.[1];
  return GROUP_FIELDS.find((field) => FILE_NAMES[field] === `${stem}.bin`);
}

async function fieldByContents(file: File): Promise<GroupField | "doubted" | undefined> {
  const contents = await bytesOf(file);
  try {
    for (const scheme of ["epid", "daa"] as const) {
      const report = await (await loadScheme(scheme)).inspectFile(contents);
      const { kind, alternatives } = report;
      if (alternatives) return undefined;
      if (isListBySizeAlone(report)) return "doubted";
      if (kind === "group") return "publicKey";
      if (kind !== "unknown") return GROUP_FIELDS.find((field) => field === kind);
    }
    return undefined;
  } finally {
    contents.fill(0);
  }
}

/** It names the files that it `skipped`, and those `doubted`, whose size alone suggests a PrivRL. */
export async function sortFiles(given: File[]) {
  const spend = createBudget();
  for (const { size } of given) spend(size);
  const files: PerFile<File> = {};
  const skipped: string[] = [];
  const doubted: string[] = [];
  for (const archive of given) {
    for (const file of await unpack(archive, spend)) {
      const field = fieldByName(file) ?? (await fieldByContents(file));
      if (field === "doubted") {
        doubted.push(file.name);
        continue;
      }
      const rival = field && files[field];
      if (rival) {
        const cause = `“${rival.name}” and “${file.name}” are each a ${labelOf(field)}`;
        throw new Problem(cause, ONE_GROUP);
      }
      if (field) files[field] = file;
      else skipped.push(file.name);
    }
  }
  if (Object.keys(files).length > 0 || doubted.length > 0) return { files, skipped, doubted };
  const hint = "give the zip or the files of an export, or put each file in its own field";
  throw new Problem("none of this is a group’s key, CA certificate or list", hint);
}
