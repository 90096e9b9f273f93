// Valgrind sees native builds only, and the optimisers on the way to the .wasm can add leaks of
// their own. So each export of a shipped module must take one path, whatever its secrets.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DECLARED, shortName, takesSecret } from "../../core/tests/support/secret-functions.ts";
import { PREBUILT } from "../build.mjs";
import { SDK_MODULES } from "../modules.mjs";
import * as daa from "./lives/daa.ts";
import * as epid from "./lives/epid.ts";
import { startInstance } from "./lives/instance.ts";
import { disassemble, parse } from "./text.ts";
import { tracingCopy } from "./trace.ts";

// About one DAA proof in 256, or 116 on BLS12-381, draws its public nonce n again, and shows that.
// None of these seeds' does.
const SEEDS = [0, 1, 2];
const SCHEMES = { epid, daa };

const functionOf = (step) => step.split(" ")[0];

/** For each step of a life, how many different traces it left. */
function countTraces(text, name, seeds = SEEDS) {
  const [, scheme, curve] = name.match(/(\w+)-(.+)/);
  const module = new WebAssembly.Module(tracingCopy(text));
  const lives = seeds.map((seed) => {
    const instance = startInstance(module, curve, seed);
    SCHEMES[scheme].live(instance, curve, seed);
    return instance.traces;
  });
  const countOf = (step) => new Set(lives.map((traces) => traces[step])).size;
  const steps = Object.keys(lives[0]);
  return { counts: new Map(steps.map((step) => [step, countOf(step)])), first: lives[0] };
}

const secretStepsOf = (counts) =>
  [...counts.keys()].filter((step) => takesSecret(functionOf(step)));

const TEXTS = Object.fromEntries(
  Object.keys(SDK_MODULES).map((name) => [name, disassemble(join(PREBUILT, `${name}.wasm`))]),
);
const exportsOf = (text) =>
  new Map(
    text
      .filter(([kind]) => kind === "export")
      .map(([, name, [, label]]) => [JSON.parse(name), label])
      .filter(([name]) => name.startsWith("anonattest_"))
      .map(([name, label]) => [shortName(name), label]),
  );

describe.each(Object.keys(TEXTS))("%s", (name) => {
  const { counts, first } = countTraces(TEXTS[name], name);
  const secretSteps = secretStepsOf(counts);

  test("every export that takes a secret is traced", () => {
    const secretExports = [...exportsOf(TEXTS[name]).keys()].filter(takesSecret);
    expect(new Set(secretSteps.map(functionOf))).toEqual(new Set(secretExports));
  });

  test.each(secretSteps)("%s always takes the same path", (step) => {
    expect(first[step]).not.toBe(0n);
    expect(counts.get(step)).toBe(1);
  });

  test.each([...counts.keys()].filter((step) => !secretSteps.includes(step)))(
    "the trace does show that %s depends on its data",
    (step) => expect(counts.get(step)).toBe(SEEDS.length),
  );
});

/** Each makes an instruction that leaks a byte. */
const LEAKS = {
  branch: (byte) => `(if (i32.and ${byte} (i32.const 128)) (then (nop)))`,
  select: (byte) => `(drop (select (i32.const 1) (i32.const 2) (i32.and ${byte} (i32.const 128))))`,
  lookup: (byte) => `(drop (i32.load8_u ${byte}))`,
  division: (byte) => `(drop (i32.div_u ${byte} (i32.const 3)))`,
};

/** A copy in which a function begins by leaking the first byte of one of its arguments. */
function withLeak(text, [leak, name, parameter]) {
  const label = exportsOf(text).get(name);
  const index = DECLARED.get(name)
    .split(",")
    .findIndex((declared) => declared.includes(parameter));
  return text.map((node) => {
    if (node[0] !== "func" || node[1] !== label) return node;
    const body = node.findLastIndex(([kind]) => ["param", "result", "local"].includes(kind)) + 1;
    return node.toSpliced(body, 0, parse(LEAKS[leak](`(i32.load8_u (local.get $${index}))`)));
  });
}

test.each([
  [
    "epid-fp256bn",
    [
      ["branch", "epid_join_request", " secret["],
      ["lookup", "epid_sign", " entropy["],
      ["select", "ca_certify", " secret["],
      ["division", "epid_issue_credential", " entropy["],
    ],
  ],
  [
    "daa-fp256bn",
    [
      ["branch", "daa_signer_prove", " blinding["],
      ["lookup", "daa_signer_accept", " key["],
    ],
  ],
])("leaks that are planted in %s show, and only there", (name, plants) => {
  const { counts } = countTraces(plants.reduce(withLeak, TEXTS[name]), name, [0, 1]);
  const leaky = secretStepsOf(counts).filter((step) => counts.get(step) > 1);
  expect(new Set(leaky.map(functionOf))).toEqual(new Set(plants.map(([, planted]) => planted)));
});
