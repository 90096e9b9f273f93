import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { ALL_IMAGES, buildImage, committedPath } from "../../scripts/images.mjs";
import { createSimulator, STORAGE_BYTES } from "../../src/simulator/index.ts";

test.each(Object.keys(ALL_IMAGES))("the image for %s is what the sources build", async (kind) => {
  const isCurrent = (await buildImage(kind)).equals(readFileSync(committedPath(kind)));
  expect(isCurrent, "run: npm run build:images").toBe(true);
});

describe("the Pico's flash driver", () => {
  async function start(options = {}) {
    const elf = await buildFirmware("pico", { target: "flash_driver" });
    const image = readFileSync(elf.replace(/\.elf$/, ".bin"));
    const simulator = await createSimulator({ image, ...options });
    async function program(offset, words) {
      await simulator.send(new Uint8Array(Uint32Array.of(offset, words).buffer));
      const [succeeded] = await simulator.receive(10_000);
      return succeeded;
    }
    return { simulator, program, erase: (offset) => program(offset, 0) };
  }

  test("programs across pages and sectors, and erases", async () => {
    const { simulator, program, erase } = await start();
    expect(await program(4092, 130)).toBe(1);
    expect(await program(STORAGE_BYTES - 4, 1)).toBe(1);
    const expected = new Uint32Array(STORAGE_BYTES / 4).fill(0xffff_ffff).fill(0, -1);
    expected.set([...Array(130).keys()], 4092 / 4);
    const holdsExpected = async () =>
      Buffer.from(expected.buffer).equals(await simulator.readFlash());
    expect(await holdsExpected()).toBe(true);

    expect(await erase(4096)).toBe(1);
    expected.fill(0xffff_ffff, 1024, 2048);
    expect(await holdsExpected()).toBe(true);
    expect((await simulator.readCounters()).flash).toMatchObject({ programs: 5, erases: 1 });
  });

  test("refuses what lies outside the storage, or is not aligned", async () => {
    const { simulator, program, erase } = await start();
    for (const offset of [STORAGE_BYTES, -4096, 256]) expect(await erase(offset)).toBe(0);
    for (const offset of [STORAGE_BYTES - 4, -4, 2]) expect(await program(offset, 2)).toBe(0);
    expect((await simulator.readCounters()).flash.busyCycles).toBe(0);
  });

  test("gives up on a chip that stays busy, and works when it is ready", async () => {
    const threeSeconds = 3 * 125e6;
    const { program, erase } = await start({ latencies: { flash: { eraseSector: threeSeconds } } });
    expect(await erase(0)).toBe(0);
    expect(await program(0, 1)).toBe(1);
  });
});
