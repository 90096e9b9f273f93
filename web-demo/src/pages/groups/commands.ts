/** Commands for a POSIX shell, with a group's real names. A group's name never needs quotes. */

import { FILE_NAMES, type Group } from "@anonattest/api";
import { writeBasename } from "../../lib/basename.js";
import { fieldsOf, type GroupField } from "../../lib/group-files.js";

const FILE_FLAGS: Record<GroupField, string> = {
  publicKey: "--group",
  ca: "--ca",
  privRl: "--priv-rl",
  sigRl: "--sig-rl",
  groupRl: "--group-rl",
  verifierRl: "--verifier-rl",
};
const SAMPLE = "--msg hello";
const WIDTH = 88;

const quote = (word: string) =>
  /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Long lines are continued between the parts. */
function command(...parts: (string | false | undefined)[]): string {
  const lines = ["anonattest"];
  for (const part of parts.filter(Boolean)) {
    const longer = `${lines.at(-1)} ${part}`;
    if (longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`  ${part}`);
  }
  return lines.join(" \\\n");
}

const serverFlag = (server: string) => `--server ${quote(server.replace(/\/$/, ""))}`;
const fileFlag = ({ name }: Group, field: GroupField) =>
  `${FILE_FLAGS[field]} ${name}/${FILE_NAMES[field]}`;

function basenameFlag({ basename }: Group): string | undefined {
  if (!basename) return undefined;
  const { form, text } = writeBasename(basename);
  return `--basename${form === "hex" ? "-hex" : ""} ${quote(text)}`;
}

/** An agent takes a basename that is not text only from a file. */
function allowBasename(basename: Uint8Array | undefined): { flag?: string; before?: string } {
  if (!basename) return {};
  const { form, text } = writeBasename(basename);
  if (form === "text") return { flag: `--allow-basename ${quote(text)}` };
  const octal = Array.from(basename, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return { flag: "--allow-basename-file basename.bin", before: `printf '${octal}' > basename.bin` };
}

export function enrolCommands({ name, caFingerprint, basename }: Group, server: string): string {
  const { flag, before } = allowBasename(basename);
  const common = [serverFlag(server), "--state device.json"];
  const trust = `--ca-fingerprint ${caFingerprint}`;
  const enrol = command("enrol", name, ...common, "--token-file token.txt", trust, flag);
  return [before, enrol, command("attest", ...common)].filter(Boolean).join("\n");
}

export const unpackCommand = ({ name }: Group) => `unzip -o ${name}.zip -d ${name}`;

export function signCommand(group: Group): string {
  const needed = fieldsOf(group).filter((field) => ["ca", "publicKey", "sigRl"].includes(field));
  const files = needed.map((field) => fileFlag(group, field));
  return command(
    "sign",
    ...files,
    basenameFlag(group),
    "--key member.key",
    SAMPLE,
    "--out sig.bin",
  );
}

export function verifyCommand(group: Group): string {
  const files = fieldsOf(group).map((field) => fileFlag(group, field));
  return command("verify", ...files, basenameFlag(group), "--sig sig.bin", SAMPLE);
}

export const recoveryCommands = (name: string, server: string) => ({
  fromExport: command("recover", name, serverFlag(server), "--from FOLDER"),
  fromFloor: command("recover", name, serverFlag(server), "--floor VERSION"),
});
