import * as fs from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { scratchFolder, succeed } from "../../../tests/support/processes.ts";
import { FlashFile } from "../src/device/flash-file.ts";
import { FileArgument } from "../src/files/argument.ts";
import { Inputs } from "../src/files/inputs.ts";

/** Sees each step of a save just before it happens. */
const observer = vi.hoisted(() => ({ before: undefined }));
vi.mock("node:fs", async (original) => {
  const real = await original();
  const observed = ["openSync", "writeFileSync", "fsyncSync", "renameSync", "rmSync"].map(
    (name) => [
      name,
      (...args) => {
        observer.before?.(name);
        return real[name](...args);
      },
    ],
  );
  return { ...real, ...Object.fromEntries(observed) };
});

const OLD = Uint8Array.of(1, 1, 1, 1);
const NEW = Uint8Array.of(2, 2, 2, 2);
let folder: string;
let path: string;

const lock = (name = path) => FlashFile.lock(new FileArgument("--flash", name));
const stored = () => [...fs.readFileSync(path).subarray(-4)];
async function use(action, name = path) {
  const file = await lock(name);
  try {
    return action(file);
  } finally {
    observer.before = undefined;
    file.unlock();
  }
}
const read = (name = path) => use((file) => file.read(4, new Inputs()), name);

beforeEach(async () => {
  folder = scratchFolder();
  path = join(folder, "flash");
  await use((file) => file.save(OLD));
});

test("it is private, reads back, and leaves nothing else", async () => {
  expect(await read()).toEqual(OLD);
  expect(fs.readFileSync(path, "latin1")).toBe("anonattest flash\0\0\0\x01\x01\x01\x01\x01");
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(folder)).toEqual(["flash"]);
});

test("a kill at any step of a save would leave it whole, and the disk has it by the end", async () => {
  const steps = [];
  await use((file) => {
    observer.before = (name) => steps.push(`${name} ${stored().join("")}`);
    file.save(NEW);
  });
  expect(steps.filter((step) => !/ (1111|2222)$/.test(step))).toEqual([]);
  expect(steps.filter((step) => /^(fsync|rename)/.test(step))).toEqual([
    "fsyncSync 1111",
    "renameSync 1111",
    "fsyncSync 2222",
  ]);
});

test("a save that fails is reported, and leaves the old storage and no copy", async () => {
  const saving = use((file) => {
    observer.before = (name) => {
      if (name === "fsyncSync")
        throw Object.assign(new Error("ENOSPC: no space"), { code: "ENOSPC" });
    };
    file.save(NEW);
  });
  await expect(saving).rejects.toMatchObject({ code: "unwritable" });
  expect([stored(), fs.readdirSync(folder)]).toEqual([[...OLD], ["flash"]]);
});

test("a symbolic link is followed", async () => {
  fs.symlinkSync("flash", join(folder, "link"));
  await use(
    (file) => {
      expect(fs.readdirSync(folder)).toContain("flash.lock");
      file.save(NEW);
    },
    join(folder, "link"),
  );
  expect(stored()).toEqual([...NEW]);
});

test.each([
  [/not a simulated device's flash/, () => fs.writeFileSync(path, "")],
  [/not a simulated device's flash/, () => fs.writeFileSync(path, Buffer.alloc(24))],
  [/format version 2/, () => fs.writeFileSync(path, fs.readFileSync(path).with(19, 2))],
  [/has 23 bytes, not 24/, () => fs.truncateSync(path, 23)],
  [/has 25 bytes, not 24/, () => fs.appendFileSync(path, "\n")],
  [/2 hard links/, () => fs.linkSync(path, join(folder, "other"))],
  [/write-protected/, () => fs.chmodSync(path, 0o400)],
])("it is refused, and left alone: %s", async (words, spoil) => {
  spoil();
  const before = fs.readFileSync(path);
  await expect(read()).rejects.toThrow(words);
  expect(fs.readFileSync(path)).toEqual(before);
});

test("a folder is refused", () => expect(read(folder)).rejects.toThrow(/not a regular file/));

describe("the claim of another process", () => {
  const endedPid = () => Number(succeed("sh", ["-c", "echo $$"]));
  async function claim(pid, suffix = "") {
    const [own] = await use(() => fs.readdirSync(`${path}.lock`));
    fs.mkdirSync(`${path}.lock`);
    fs.writeFileSync(join(`${path}.lock`, own.replace(/^\d+/, pid) + suffix), "");
  }

  test("holds while that process lives", async () => {
    await claim(process.ppid);
    await expect(lock()).rejects.toThrow(`in use by process ${process.ppid}@`);
    expect(fs.readdirSync(`${path}.lock`)).toHaveLength(1);
  });

  test("holds if it is on another host", async () => {
    await claim(endedPid(), "-other");
    await expect(lock()).rejects.toMatchObject({ code: "unavailable" });
  });

  test("goes once it has ended, with its unfinished save", async () => {
    await claim(endedPid());
    fs.writeFileSync(join(`${path}.lock`, "next"), "half");
    await read();
    expect(fs.readdirSync(folder)).toEqual(["flash"]);
  });
});
