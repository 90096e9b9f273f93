import { describe, expect, test } from "vitest";
import { createSimulator } from "../../src/simulator/index.ts";
import * as p from "./programs.ts";

async function faultOf(code) {
  const simulator = await createSimulator({ image: p.imageOf(code) });
  const error = await simulator.receive(p.PATIENCE).catch((thrown) => thrown);
  expect(error.code).toBe("fault");
  return error;
}

const RAM = 0x2000_0000;
const RAM_END = RAM + 264 * 1024;

describe("an access is a fault, with its address and PC", () => {
  test.each([
    ["unmapped address", p.LDR, 0],
    ["unmapped address", p.STR, RAM - 4],
    ["unmapped address", p.LDRB, RAM_END],
    ["unmapped address", p.STRB, RAM_END],
    ["unmapped address", p.LDRH, RAM_END],
    ["unmapped address", p.LDR, p.FLASH + 2 * 1024 * 1024],
    ["unmapped address", p.LDR, 0xe000_e010],
    ["unmapped address", p.LDR, 0x5040_0000],
    ["unmapped address", p.LDR, 0x5800_2000],
    ["unaligned read", p.LDR, RAM + 2],
    ["unaligned read", p.LDRH, RAM + 1],
    ["unaligned read", p.LDR, p.FLASH + 1],
    ["unaligned write", p.STR, RAM + 1],
    ["unaligned write", p.STRH, RAM + 3],
    ["write to flash", p.STR, p.FLASH + p.STORAGE],
    ["write to flash", p.STRB, p.FLASH],
    ["only 32-bit accesses", p.LDRB, p.SSI],
    ["only 32-bit accesses", p.STRH, 0x4000_c000],
    ["held in reset", p.LDR, p.UART + 0x18],
    ["held in reset", p.LDR, 0x4005_4028],
    ["Unimplemented peripheral read", p.LDR, 0x4000_c100],
    ["read-only", p.STR, 0x4006_001c],
  ])("%s: instruction %i at %i", async (reason, instruction, address) => {
    const code = [p.constant(0, address), instruction];
    const { message, site } = await faultOf(code);
    expect(site).toEqual({ address, pc: p.lastAddressOf(code) });
    expect(message).toContain(reason);
    expect(message).toContain(`address 0x${address.toString(16).padStart(8, "0")}, PC 0x2001000e`);
  });

  test("and so is a stack that overflows", async () => {
    const { site } = await faultOf(p.repeatWhile("ne", p.push(0b1), p.movs(0, 1)));
    expect(site).toEqual({ address: RAM - 4, pc: p.PROGRAM });
  });
});

test.each([
  ["BKPT or UDF 7", [0xbe07]],
  ["BKPT or UDF 9", [0xde09]],
  ["unknown instruction", [0xb100]], // CBZ, of ARMv7-M
  ["unknown instruction", [0xfba0, 0x0101]], // UMULL, likewise
])("an instruction is a fault: %s", async (reason, instruction) => {
  const { message, site } = await faultOf([p.movs(0, 0), instruction]);
  expect(message).toContain(reason);
  expect(site).toEqual({ address: p.PROGRAM + 2, pc: p.PROGRAM + 2 });
});

test.each([
  ["the UART is not set up", [p.store(0x4000_c000, 0), p.SEND]],
  ["the UART is not set up", [p.START_UART, p.store(p.UART + 0x24, 7), p.SEND]],
  ["the UART is not set up", [p.START_UART, p.store(0x4001_400c, 5), p.SEND]],
  ["the UART is not set up", [p.START_UART, p.store(0x4000_8048, 0), p.SEND]],
  ["received nothing", [p.START_UART, p.load(p.UART)]],
  ["the timer has no tick", [p.store(0x4000_c000, 0), p.load(0x4005_4028)]],
])("a peripheral's misuse is a fault: %s", async (reason, code) => {
  const { message, site } = await faultOf(code);
  expect(message).toContain(reason);
  expect(site.pc).toBe(p.lastAddressOf(code));
});

describe("flash", () => {
  const erasing = [p.WRITE_ENABLE, p.erase(p.STORAGE)];
  const sendByte = p.store(p.SSI + 0x60, 0x05);

  test.each([
    ["out of XIP mode", [p.load(p.FLASH)]],
    ["out of XIP mode", [p.ENTER_XIP, p.SELECT, p.load(p.FLASH)]],
    ["while the chip is busy", [erasing, p.ENTER_XIP, p.FLUSH_CACHE, p.load(p.FLASH)]],
    ["stale cache", [erasing, p.AWAIT_FLASH, p.ENTER_XIP, p.load(p.FLASH)]],
    ["stale cache", [erasing, p.FLUSH_CACHE, p.AWAIT_FLASH, p.ENTER_XIP, p.load(p.FLASH)]],
    ["without write enable", [p.erase(p.STORAGE)]],
    ["without write enable", [erasing, p.AWAIT_FLASH, p.program(p.STORAGE, 0)]],
    ["command 0x06 while the chip is busy", [erasing, p.SELECT, p.store(p.SSI + 0x60, 0x06)]],
    ["past the end of its page", [p.WRITE_ENABLE, p.program(p.STORAGE + 255, 0, 0)]],
    ["inside a sector", [p.WRITE_ENABLE, p.erase(p.STORAGE + 256)]],
    ["outside the storage", [p.WRITE_ENABLE, p.erase(p.STORAGE - 4096)]],
    ["outside the storage", [p.WRITE_ENABLE, p.program(0x20_0000, 0)]],
    ["unknown flash command 0xc7", [p.command(0xc7)]],
    ["unknown flash command 0x20 of 3 bytes", [p.command(0x20, 0x1c, 0)]],
    ["chip select is not held low", [sendByte]],
    ["in the middle of a byte", [p.SELECT, sendByte, p.DESELECT]],
    ["FIFO overflows", [p.SELECT, Array(17).fill(sendByte)]],
    ["received nothing", [p.SELECT, sendByte, p.LDR]],
    ["no setting while it is enabled", [p.store(p.SSI + 0x14, 4)]],
    ["not set up to exchange bytes", [p.ENTER_XIP, p.SELECT, sendByte]],
  ])("a misuse is a fault: %s", async (reason, misuse) => {
    const code = [p.LEAVE_XIP, misuse];
    const { message, site } = await faultOf(code);
    expect(message).toContain(reason);
    expect(site.pc).toBe(p.lastAddressOf(code));
  });

  test("an instruction cannot be fetched out of XIP mode", async () => {
    const { message, site } = await faultOf([p.LEAVE_XIP, p.constant(0, p.FLASH + 0x109), p.bx(0)]);
    expect(message).toContain("out of XIP mode");
    expect(site).toEqual({ address: p.FLASH + 0x108, pc: p.FLASH + 0x108 });
  });
});

test("a fault lasts until a restart, and what was sent before it arrives", async () => {
  const simulator = await p.simulate([p.movs(1, 42), p.SEND, 0xbe00]);
  for (let round = 0; round < 2; round++) {
    expect([...(await simulator.receive(p.PATIENCE))]).toEqual([42]);
    await expect(simulator.receive(p.PATIENCE)).rejects.toMatchObject({ code: "fault" });
    await expect(simulator.send(Uint8Array.of(1))).rejects.toMatchObject({ code: "fault" });
    await simulator.restart();
  }
});
