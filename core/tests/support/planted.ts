// A build of the core with leaks planted in copies of its source files. Its results are the same.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";

const COPIES = join(ROOT, "core/build/planted-sources");

/** For a back end with one lane. */
export const PLANTS = {
  branch: {
    file: "field/words.h",
    sound: "r[i] ^= (r[i] ^ a[i]) & mask;",
    leaky: "if (mask != 0) *(volatile uint32_t *)&r[i] = a[i];",
  },
  lookup: {
    file: "multiples/windows.c",
    sound: "g1v_select(r, &table->entry[n - 1], wanted);",
    leaky: "g1v_select(r, &table->entry[(n - 1) * wanted], wanted);",
  },
  division: {
    file: "protocol/common.h",
    sound: "r->word[0] |= fp_is_zero(r);",
    leaky: "r->word[0] |= fp_is_zero(r) / (r->word[1] | 1);",
  },
};

/** The compiler then finds the copies before the originals, and valgrind can name their lines. */
export function withPlantedLeaks(build) {
  for (const { file, sound, leaky } of Object.values(PLANTS)) {
    const source = readFileSync(join(ROOT, "core/src", file), "utf8");
    if (!source.includes(sound)) throw new Error(`${file} no longer holds: ${sound}`);
    mkdirSync(dirname(join(COPIES, file)), { recursive: true });
    writeFileSync(join(COPIES, file), source.replace(sound, leaky));
  }
  return { ...build, name: `${build.name}-planted`, flags: `${build.flags} -g1 -iquote${COPIES}` };
}
