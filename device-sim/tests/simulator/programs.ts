/** Tiny programs, assembled by hand. An instruction is a halfword, and lists may nest. */

import { readFileSync } from "node:fs";
import { createSimulator } from "../../src/simulator/index.ts";

export const STACK_TOP = 0x2000_8000;
/** Programs are copied here, so that they can run while flash is unreadable. */
export const PROGRAM = 0x2001_0000;
export const FLASH = 0x1000_0000;
export const STORAGE = 0x1c_0000;

export const movs = (rd, value) => 0x2000 | (rd << 8) | value;
export const adds = (rd, value) => 0x3000 | (rd << 8) | value;
export const subs = (rd, value) => 0x3800 | (rd << 8) | value;
const lsls = (rd, bits) => (bits << 6) | (rd << 3) | rd;
export const muls = (rd, rn) => 0x4340 | (rn << 3) | rd;
export const bx = (rm) => 0x4700 | (rm << 3);
export const push = (registers) => 0xb400 | registers;
export const pop = (registers) => 0xbc00 | registers;
export const addSp = (bytes) => 0xb000 | (bytes / 4);
export const subSp = (bytes) => 0xb080 | (bytes / 4);

/** Each accesses the address in r0, with the value in r1. */
export const [STR, LDR, STRB, LDRB, STRH, LDRH] = [0x6001, 0x6801, 0x7001, 0x7801, 0x8001, 0x8801];
export const FOREVER = 0xe7fe;

const CONDITIONS = { ne: 0x1, mi: 0x4, pl: 0x5 };

/** Runs `body` until its flags fail the condition. */
export function repeatWhile(condition, ...body) {
  const halfwords = body.flat(Infinity);
  return [halfwords, 0xd000 | (CONDITIONS[condition] << 8) | (-(halfwords.length + 2) & 0xff)];
}

/** Seven instructions of one cycle each. */
export const constant = (rd, value) => [
  movs(rd, value >>> 24),
  [16, 8, 0].map((shift) => [lsls(rd, 8), adds(rd, (value >>> shift) & 0xff)]),
];
export const store = (address, value) => [constant(0, address), constant(1, value), STR];
/** Into r1. */
export const load = (address) => [constant(0, address), LDR];

/** Waits while a bit is set ("mi") or clear ("pl"). */
const pollWhile = (condition, address, bit) => [
  constant(0, address),
  repeatWhile(condition, LDR, lsls(1, 31 - bit)),
];

export const UART = 0x4003_4000;
export const START_UART = [
  store(0x4000_c000, 0),
  store(0x4000_8048, 0x880),
  store(UART + 0x24, 6),
  store(UART + 0x28, 33),
  store(UART + 0x2c, 0x70),
  store(UART + 0x30, 0x301),
  store(0x4001_4004, 2),
  store(0x4001_400c, 2),
];
const AWAIT_INPUT = pollWhile("mi", UART + 0x18, 4);
/** Both use r1. */
export const RECEIVE = [AWAIT_INPUT, load(UART)];
export const SEND = [constant(0, UART), STR];

export const SSI = 0x1800_0000;
const configureSsi = (ctrlr0) => [store(SSI + 8, 0), store(SSI, ctrlr0), store(SSI + 8, 1)];
export const driveChipSelect = (level) => store(0x4001_800c, level << 8);
export const [SELECT, DESELECT] = [driveChipSelect(2), driveChipSelect(3)];
export const LEAVE_XIP = configureSsi(0x7_0000);
export const ENTER_XIP = [driveChipSelect(0), configureSsi(0x1f_0300)];
export const FLUSH_CACHE = store(0x1400_0004, 1);

/** Leaves the chip's last answer in r1. */
export const exchange = (...bytes) =>
  bytes.map((byte) => [store(SSI + 0x60, byte), pollWhile("pl", SSI + 0x28, 3), load(SSI + 0x60)]);
export const command = (...bytes) => [SELECT, exchange(...bytes), DESELECT];
const addressOf = (offset) => [offset >> 16, (offset >> 8) & 0xff, offset & 0xff];
export const WRITE_ENABLE = command(0x06);
export const erase = (offset) => command(0x20, ...addressOf(offset));
export const program = (offset, ...bytes) => command(0x02, ...addressOf(offset), ...bytes);

const MOVS_R2_R1 = 0x000a;
const B_BACK = (halfwords) => 0xe000 | (-(halfwords + 2) & 0x7ff);
const BPL_OVER_NEXT = 0xd500;
/** The poll is too long for a conditional branch to reach back over. */
const POLL_STATUS = [SELECT, exchange(0x05, 0), MOVS_R2_R1, DESELECT, lsls(2, 31), BPL_OVER_NEXT];
export const AWAIT_FLASH = [POLL_STATUS, B_BACK(POLL_STATUS.flat(Infinity).length)];

const BOOT_STAGE = readFileSync(
  new URL("../../images/pico-software.bin", import.meta.url),
).subarray(0, 256);
const bytesOf = (code) => Buffer.from(Uint16Array.from(code.flat(Infinity)).buffer);

/** The Pico's boot stage, two vectors, a loop that copies the program to RAM, and the program. */
export function imageOf(...code) {
  const [vectors, loader, stored] = [0x100, 0x108, 0x200];
  const body = bytesOf([code, FOREVER]);
  const image = Buffer.alloc(stored + body.length);
  const [LDM_R0_R3, STM_R1_R3] = [0xc808, 0xc108];
  const copyAndRun = [
    constant(0, FLASH + stored),
    constant(1, PROGRAM),
    constant(2, Math.ceil(body.length / 4)),
    repeatWhile("ne", LDM_R0_R3, STM_R1_R3, subs(2, 1)),
    constant(0, PROGRAM + 1),
    bx(0),
  ];
  image.set(BOOT_STAGE);
  image.writeUInt32LE(STACK_TOP, vectors);
  image.writeUInt32LE(FLASH + loader + 1, vectors + 4);
  image.set(bytesOf(copyAndRun), loader);
  image.set(body, stored);
  return image;
}

/** The address of a program's last instruction. */
export const lastAddressOf = (code) => PROGRAM + 2 * (code.flat(Infinity).length - 1);

/** Runs a program that has a UART, and ends by waiting for input. */
export const simulate = (code, options = {}) =>
  createSimulator({ image: imageOf(START_UART, code, AWAIT_INPUT), noiseSeed: 1, ...options });

/** Long enough for any of these programs, in the device's milliseconds. */
export const PATIENCE = 1000;
