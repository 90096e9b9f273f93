// `npm run mutate [-- WORD...]`: removes each security check in turn, and expects a test to fail.

import { ScriptError, whenMain } from "../../scripts/run.mjs";
import { setUp } from "../../scripts/setup.mjs";
import { installSystemPackages } from "../../scripts/toolchain.mjs";
import { isCSuite, startCRunner } from "./c-runner.mjs";
import { locate, readCatalogue } from "./catalogue.mjs";
import { enterScratchCopy, instrument, withMutant } from "./scratch.mjs";

const SOUND_VERDICTS = ["caught", "excused"];

function select(words) {
  const matches = ({ place, kind, protects, file }) =>
    words.some((word) => `${place} ${kind}: ${protects} ${file}`.includes(word));
  const mutants = readCatalogue().filter((mutant) => words.length === 0 || matches(mutant));
  if (mutants.length === 0) throw new ScriptError(`no entry has any of: ${words.join(", ")}`);
  mutants.forEach(locate);
  return mutants;
}

/** A test runs alone here too, or one that needs its neighbours would seem to catch everything. */
async function requirePassing(runner, mutant) {
  const outcomes = await runner.run(mutant);
  if (outcomes.length === 0) throw new ScriptError(`${mutant.suite} has no test "${mutant.test}"`);
  const failure = outcomes.find(({ failed }) => failed);
  if (failure) throw new ScriptError(`this fails with the check in place: ${failure.name}`);
}

async function verdictOn(runner, mutant) {
  const outcomes = await withMutant(mutant, () => runner.run(mutant));
  if (outcomes.length === 0) return ["ERROR", "the test did not come to an end"];
  const namesOf = (failed) =>
    outcomes.flatMap((outcome) => (outcome.failed === failed ? outcome.name : [])).join(", ");
  const [catchers, passers] = [namesOf(true), namesOf(false)];
  if (mutant.survives && catchers) return ["ERROR", `it is said to survive, but fails ${catchers}`];
  if (mutant.survives) return ["excused", mutant.survives];
  return passers ? ["SURVIVED", `passes ${passers}`] : ["caught", `by ${catchers}`];
}

async function judge(mutants, startRunner) {
  if (mutants.length === 0) return [];
  instrument(mutants);
  const runner = await startRunner(mutants).catch((error) => {
    throw new ScriptError(`the mutants do not build: ${error.message}`);
  });
  const passing = new Set();
  const results = [];
  for (const mutant of mutants) {
    const test = `${mutant.suite} ${mutant.test}`;
    let [verdict, detail] = [];
    try {
      if (!passing.has(test)) await requirePassing(runner, mutant);
      passing.add(test);
      [verdict, detail] = await verdictOn(runner, mutant);
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      [verdict, detail] = ["ERROR", error.message];
    }
    console.log(
      `${verdict.padEnd(9)}${mutant.kind}: ${mutant.protects}\n${" ".repeat(9)}${detail}`,
    );
    results.push({ ...mutant, verdict });
  }
  await runner.close();
  return results;
}

function summarise(results) {
  const table = {};
  for (const { kind, verdict } of results) {
    table[kind] ??= { caught: 0, excused: 0, SURVIVED: 0, ERROR: 0 };
    table[kind][verdict]++;
  }
  console.table(Object.fromEntries(Object.entries(table).sort()));
  const unsound = results.filter(({ verdict }) => !SOUND_VERDICTS.includes(verdict));
  for (const { verdict, place, protects } of unsound) console.log(verdict, place, protects);
  console.log(`${results.length - unsound.length} of ${results.length} mutants are accounted for`);
  // Vitest has set this for the tests that were meant to fail.
  process.exitCode = unsound.length > 0 ? 1 : 0;
}

await whenMain(import.meta.url, async () => {
  const mutants = select(process.argv.slice(2));
  await setUp();
  installSystemPackages(["gcc"]);
  const { startVitestRunner } = await import("./vitest-runner.mjs");
  enterScratchCopy();
  const inC = mutants.filter(({ suite }) => isCSuite(suite));
  const inVitest = mutants.filter(({ suite }) => !isCSuite(suite));
  // The core comes last, so that the firmware is built on an unchanged one, which is in the cache.
  summarise([...(await judge(inVitest, startVitestRunner)), ...(await judge(inC, startCRunner))]);
});
