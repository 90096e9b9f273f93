// Runs tests of Vitest's suites, each time in a new process, from one server that keeps the
// transformed sources.

import { resolve } from "node:path";
import { createVitest } from "vitest/node";
import { ScriptError } from "../../scripts/run.mjs";
import { importFromCopy } from "./scratch.mjs";

/** Such a failure comes from a wrong entry or a busy machine, and says nothing of the test. */
const NO_VERDICT = /^(ReferenceError|SyntaxError)|timed out in \d+ms|ninja: build stopped/;

/** Suites take the SDK and the command line from their bundles, and all else from its source. */
async function rebuildBundles(mutants) {
  const { buildCli, buildSdk } = await importFromCopy("scripts/build.mjs");
  const touches = (folder) => mutants.some(({ file }) => file.startsWith(folder));
  if (touches("packages/sdk/")) await buildSdk({ writeTypes() {} });
  if (touches("packages/authority/src/node/")) await buildCli();
}

/** The words of a title, without the placeholders of `test.each`. */
const patternOf = (test) =>
  new RegExp(test.replace(/[\\^.*+?()[\]{}|]/g, "\\$&").replace(/%\w|\$\w+/g, ".*"));

export async function startVitestRunner(mutants) {
  await rebuildBundles(mutants);
  const vitest = await createVitest("test", {
    watch: false,
    reporters: [{}],
    silent: true,
    bail: 1,
    setupFiles: ["tests/mutation/switch-on.mjs"],
    server: { deps: { external: [/\/dist\//] } },
  });
  await vitest.standalone();

  return {
    /** One outcome for all the tests that match: the first that failed, if any did. */
    async run({ suite, test }) {
      const pattern = patternOf(test);
      const specification = vitest.getRootProject().createSpecification(resolve(suite));
      vitest.setGlobalTestNamePattern(pattern);
      await vitest.runTestSpecifications([specification]);
      const { testModule } = specification;
      const named = (state) =>
        [...testModule.children.allTests(state)].filter(({ fullName }) =>
          pattern.test(fullName.replaceAll(" > ", " ")),
        );
      const [failed] = named("failed");
      const setUpErrors = [testModule, ...testModule.children.allSuites()].flatMap((part) =>
        part.errors(),
      );
      const describe = ({ name, message }) => `${name}: ${message}`;
      const fault = failed
        ? failed
            .result()
            .errors.map(describe)
            .find((error) => NO_VERDICT.test(error))
        : setUpErrors.map(describe)[0];
      if (fault) throw new ScriptError(fault);
      const decisive = failed ?? named("passed")[0];
      return decisive ? [{ name: decisive.fullName, failed: decisive === failed }] : [];
    },
    close: () => vitest.close(),
  };
}
