import type { CommandDefinition } from "../../arguments/command.js";
import { loadLibrary, WARNING } from "../../eta/library.js";
import { PROGRAM_NAMES } from "../../eta/program.js";
import { Failure } from "../../failure.js";
import { showPath } from "../../terminal/escaping.js";

const CHOICES = PROGRAM_NAMES.join(" or ");

export const source: CommandDefinition<object> = {
  name: "source",
  summary: "print the commented assembly of a built-in program",
  operand: { name: "<name>", description: CHOICES },
  options: () => [],
  help: `
${WARNING}

Example:
  anonattest eta source barreto-beuchat > mine.asm
  anonattest eta run mine.asm --m 353`,

  async run(_flags, _inputs, [given = ""]) {
    const name = PROGRAM_NAMES.find((known) => known === given.toLowerCase());
    if (!name)
      throw new Failure("usage", `there is no program ${showPath(given)}`, `give ${CHOICES}`);
    const { eta } = await loadLibrary({});
    process.stdout.write(eta.PROGRAMS[name].source);
    return 0;
  },
};
