import { RP2040 } from "rp2040js";
import { expect, test } from "vitest";
import { Bus } from "../../src/simulator/bus.ts";
import { seededNoise } from "../../src/simulator/noise.ts";

const RAM = 0x2000_0000;
const EDGES = [0, 1, 31, 32, 33, 0x7fff_ffff, 0x8000_0000, 0x8000_0001, 0xffff_fffe, 0xffff_ffff];
const BL_SECOND_HALF = 0xf800;
const SVC = 0xdf;

const isRegisterOffset = (opcode) => opcode >> 12 === 0b0101;
const accessesMemory = (opcode) => [0b0101, 0b0110, 0b0111, 0b1000, 0b1100].includes(opcode >> 12);

test("the faster helpers change the effect of no instruction", () => {
  const noise = seededNoise(1);
  const word = () => (noise() & 1 ? noise() : EDGES[noise() % EDGES.length]);
  const pointer = () => RAM + 0x100 + 4 * (noise() % 64);
  const memory = Uint32Array.from({ length: 512 }, noise);
  const chips = [new RP2040(), new Bus(new Uint8Array())];
  const ramOf = (chip) => new Uint32Array(chip.sram.buffer, 0, memory.length);
  for (const chip of chips) {
    chip.logger = { info() {}, warn() {} };
    ramOf(chip).set(memory);
  }

  const differing = [];
  for (let opcode = 0; opcode <= 0xffff; opcode++) {
    if (opcode >> 8 === SVC) continue;
    const draw = accessesMemory(opcode) ? pointer : word;
    const registers = [...Array.from({ length: 13 }, draw), pointer(), word(), RAM];
    if (isRegisterOffset(opcode)) {
      const [offset, base] = [(opcode >> 6) & 7, (opcode >> 3) & 7];
      // The two add up to a pointer, whether or not that overflows.
      registers[offset] = offset === base ? (pointer() + 2 ** 32) / 2 : word();
      if (offset !== base) registers[base] = pointer() - registers[offset];
    }
    const flags = noise();
    const [stock, fast] = chips.map((chip) => {
      const { core } = chip;
      ramOf(chip)[0] = opcode | (BL_SECOND_HALF << 16);
      core.registers.set(registers);
      core.APSR = flags;
      const cycles = core.executeInstruction();
      return `${cycles} ${core.APSR} ${Uint32Array.from(core.registers)}`;
    });
    const [stockRam, fastRam] = chips.map((chip) => chip.sram.subarray(0, 4 * memory.length));
    if (stock !== fast || Buffer.compare(stockRam, fastRam) !== 0)
      differing.push(opcode.toString(16));
  }
  expect(differing).toEqual([]);
});
