// What `npm run firmware` and plain CMake make.

import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findOnPath, ROOT } from "../../../scripts/run.mjs";
import { toolchainEnv } from "../../../scripts/toolchain.mjs";
import { scratchFolder, spawn, succeed } from "../../../tests/support/processes.ts";
import { buildFirmware, CURVE_OPTIONS, REAL_BOARDS } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS } from "../../scripts/qemu.mjs";
import { symbolsOf } from "../support/boards.ts";

const FOLDER = "device-sim/build/firmware";
const imagePath = (name) => join(ROOT, FOLDER, name);
const npmRunFirmware = (...args) =>
  spawn("npm", ["run", "--silent", "firmware", "--", ...args], { cwd: ROOT });
const built = npmRunFirmware();

/** The bytes of flash that an ELF file describes, and the address of the first. */
function flashOf(path) {
  const elf = readFileSync(path);
  const segments = Array.from({ length: elf.readUInt16LE(44) }, (_, i) => {
    const word = (index) => elf.readUInt32LE(elf.readUInt32LE(28) + 32 * i + 4 * index);
    return {
      isLoaded: word(0) === 1,
      address: word(3),
      bytes: elf.subarray(word(1), word(1) + word(4)),
    };
  }).filter(({ isLoaded, bytes }) => isLoaded && bytes.length > 0);
  const start = segments[0].address;
  const bytes = Buffer.alloc(segments.at(-1).address + segments.at(-1).bytes.length - start);
  for (const segment of segments) segment.bytes.copy(bytes, segment.address - start);
  return { start, bytes };
}

function disassembly(elf, ...options) {
  const isRiscv = readFileSync(elf).readUInt16LE(18) === 243;
  const objdump = isRiscv ? "riscv64-unknown-elf-objdump" : "arm-none-eabi-objdump";
  return succeed(objdump, ["--disassemble", ...options, elf], { maxBuffer: 1 << 26 });
}

describe("npm run firmware", () => {
  test("lists the files that it made", () => {
    const names = [
      "pico.elf",
      "pico.uf2",
      "stm32f405.elf",
      "stm32f405.bin",
      "nano33ble.elf",
      "nano33ble.bin",
      "hifive1-revb.elf",
      "hifive1-revb.hex",
    ];
    const stdout = names.map((name) => `${FOLDER}/${name}\n`).join("");
    expect(built).toMatchObject({ exit: 0, stdout });
  });

  test("builds only the boards that it is given", () => {
    expect(npmRunFirmware("microbit")).toMatchObject({
      exit: 0,
      stdout: `${FOLDER}/microbit.elf\n`,
    });
  });

  test("builds BLS12-381 under other names, for the boards that have the RAM", () => {
    const names = ["pico", "stm32f405", "nano33ble"].flatMap((board) =>
      ["elf", board === "pico" ? "uf2" : "bin"].map((format) => `${board}-bls12-381.${format}`),
    );
    const stdout = names.map((name) => `${FOLDER}/${name}\n`).join("");
    expect(npmRunFirmware("--curve", "bls12-381")).toMatchObject({ exit: 0, stdout });
    const symbols = [...symbolsOf(imagePath("stm32f405-bls12-381.elf")).keys()];
    expect(symbols).toContain("anonattest_bls12_381_epid_sign_stream");
    expect(
      symbols.filter((name) => /^anonattest_(epid|daa)_(?!signature_size)/.test(name)),
    ).toEqual([]);
  });

  test.each([
    ["--curve bls12-381 hifive1-revb", /needs 24 KiB of RAM, and hifive1-revb has 16 KiB\nhint: /],
    ["--curve bn254", /no curve bn254\nhint: choose from fp256bn, bls12-381/],
    ["--curve", /hint: npm run firmware -- \[--curve NAME\]/],
  ])("refuses %s", (line, words) => {
    const stderr = expect.stringMatching(words);
    expect(npmRunFirmware(...line.split(" "))).toEqual({ exit: 1, stdout: "", stderr });
  });

  test("names the choices for an unknown board", () => {
    const stderr = expect.stringMatching(/no board uno\nhint: choose from pico, stm32f405/);
    expect(npmRunFirmware("pico", "uno")).toEqual({ exit: 1, stdout: "", stderr });
  });
});

test.each([
  ["stm32f405", 0x08000000],
  ["nano33ble", 0x10000],
])("%s.bin begins with the vectors, where the chip or its loader looks", (board, start) => {
  const bytes = readFileSync(imagePath(`${board}.bin`));
  const symbols = symbolsOf(imagePath(`${board}.elf`));
  expect(flashOf(imagePath(`${board}.elf`))).toEqual({ start, bytes });
  expect([bytes.readUInt32LE(0), bytes.readUInt32LE(4)]).toEqual([
    symbols.get("stack_top"),
    symbols.get("reset"),
  ]);
});

test("hifive1-revb.hex holds the ELF file's flash, and starts where the loader jumps", () => {
  const flat = join(scratchFolder(), "flat");
  succeed("riscv64-unknown-elf-objcopy", [
    "-Iihex",
    "-Obinary",
    imagePath("hifive1-revb.hex"),
    flat,
  ]);
  expect(flashOf(imagePath("hifive1-revb.elf"))).toEqual({
    start: 0x20010000,
    bytes: readFileSync(flat),
  });
  expect(readFileSync(imagePath("hifive1-revb.hex"), "utf8")).toMatch(/^:020000042001D9\s+:100000/);
  expect(symbolsOf(imagePath("hifive1-revb.elf")).get("reset")).toBe(0x20010000);
});

test("pico.uf2 holds the ELF file's flash", () => {
  const { start, bytes } = flashOf(imagePath("pico.elf"));
  const count = Math.ceil(bytes.length / 256);
  const blocks = Array.from({ length: count }, (_, i) => {
    const block = Buffer.alloc(512);
    const header = [
      0x0a324655,
      0x9e5d5157,
      0x2000,
      0x10000000 + 256 * i,
      256,
      i,
      count,
      0xe48bff56,
    ];
    for (const [index, word] of header.entries()) block.writeUInt32LE(word, 4 * index);
    bytes.copy(block, 32, 256 * i, 256 * (i + 1));
    block.writeUInt32LE(0x0ab16f30, 508);
    return block;
  });
  expect(start).toBe(0x10000000);
  expect(readFileSync(imagePath("pico.uf2")).equals(Buffer.concat(blocks))).toBe(true);
});

test.each([
  ...[...REAL_BOARDS, ...Object.values(QEMU_BOARDS)].map((board) => [board, "fp256bn"]),
  ...["pico", "stm32f405"].map((board) => [board, "bls12-381"]),
])(
  "%s on %s calls no arithmetic of libgcc, and has semihosting only under QEMU",
  async (board, curve) => {
    const elf = await buildFirmware(board, { options: CURVE_OPTIONS[curve] });
    // libgcc's products, quotients and long shifts take a time that depends on their operands.
    const helpers = [...symbolsOf(elf).keys()].filter((name) =>
      /^__(aeabi_|\w+[sd]i[234]$)/.test(name),
    );
    expect(helpers).toEqual([]);
    const hasSemihosting = /bkpt\s+0x00ab|sll\w*\s+zero,zero,0x1f/.test(disassembly(elf));
    expect(hasSemihosting).toBe(!REAL_BOARDS.includes(board));
  },
);

test("the HiFive1's flash commands run from RAM, and refer to nothing in flash", () => {
  const code = disassembly(imagePath("hifive1-revb.elf"), "--section=.ram_code");
  const addresses = Array.from(code.matchAll(/(\w{8}) </g), ([, address]) => address);
  expect(code).toContain("<modify>:");
  expect(addresses.filter((address) => address.startsWith("20"))).toEqual([]);
  expect(code).not.toMatch(/auipc|jalr|lui\s+\w+,0x200\w\w\b/);
});

describe("plain CMake, with no Node on PATH", () => {
  const checkout = join(scratchFolder(), "another checkout");
  for (const folder of ["core", "device-sim/firmware"]) {
    const filter = (path) => path !== join(ROOT, "core/build");
    cpSync(join(ROOT, folder), join(checkout, folder), { recursive: true, filter });
  }

  /** Runs commands where only these programs exist. */
  function shellWith(...programs) {
    const PATH = scratchFolder();
    const pinned = (name) => join(toolchainEnv().PATH.split(":")[0], name);
    for (const name of programs)
      symlinkSync(/cmake|ninja/.test(name) ? pinned(name) : findOnPath(name), join(PATH, name));
    return (command) => spawn("/bin/sh", ["-c", command], { cwd: checkout, env: { PATH } });
  }
  const ARM = ["gcc", "ar", "ranlib", "objcopy"].map((tool) => `arm-none-eabi-${tool}`);

  test("builds the same bytes in another folder", () => {
    const shell = shellWith("cmake", "make", ...ARM);
    const result = shell(
      "cmake -S device-sim/firmware -B build/pico -DBOARD=pico && cmake --build build/pico",
    );
    expect(result).toMatchObject({ exit: 0, stderr: "" });
    for (const format of ["elf", "uf2"]) {
      const image = readFileSync(join(checkout, `build/pico/firmware.${format}`));
      expect(image.equals(readFileSync(imagePath(`pico.${format}`))), format).toBe(true);
    }
    expect(shell("cmake -B build/pico -S device-sim/firmware -DBOARD=microbit").stderr).toContain(
      "builds for pico",
    );
  });

  test.each([
    ["-DBOARD=uno", /one of hifive1-revb, microbit/],
    ["", /pass -DBOARD=/],
    ["-DBOARD=hifive1-revb", /package\s+is\s+gcc-riscv64-unknown-elf/],
  ])("explains what is wrong with '%s'", (option, explanation) => {
    const shell = shellWith("cmake", "make");
    const { exit, stderr } = shell(
      `cmake -S device-sim/firmware -B '${scratchFolder()}' ${option}`,
    );
    expect([exit, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringMatching(explanation)]);
  });
});
