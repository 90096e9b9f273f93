#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { addCommand } from "./arguments/command.js";
import { demo } from "./commands/demo.js";
import { inspect } from "./commands/inspect.js";
import { link } from "./commands/link.js";
import { sign } from "./commands/sign.js";
import { signmsg } from "./commands/signmsg.js";
import { verify } from "./commands/verify.js";
import { verifysig } from "./commands/verifysig.js";
import { EXIT_CODES, Failure, reportFailure, systemCause } from "./failure.js";

/** Set by the build, from the root package. */
declare const ANONATTEST_VERSION: string;

const program = new Command("anonattest")
  .description("Anonymous device attestation with EPID 2.0 and ECC-DAA.")
  .version(ANONATTEST_VERSION, "--version", "print the version")
  .helpOption("-h, --help", "print this help")
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError("hint: see anonattest --help")
  .addHelpText(
    "after",
    `
Keys, lists, certificates and signatures may be raw bytes, hex, base64 or C
arrays. Any file to read may be "-", for standard input.

Example:
  anonattest demo --out demo
  anonattest sign --group demo/pubkey.bin --key demo/thermostat.key \\
    --msg hello --out hello.sig
  anonattest verify --group demo/pubkey.bin --sig hello.sig --msg hello`,
  );

program.commandsGroup("Sign and verify:");
addCommand(program, demo);
addCommand(program, verify);
addCommand(program, sign);
addCommand(program, link);
addCommand(program, inspect);
// Scripts run these once for each signature, so they start without the rest.
if (
  ![verify, sign, link, inspect, verifysig, signmsg].some(({ name }) => name === process.argv[2])
) {
  (await import("./commands/infrastructure.js")).addInfrastructureCommands(program);
}
program.commandsGroup("Other:");
addCommand(program, verifysig);
addCommand(program, signmsg);
program.helpCommand("help [command]", "print the help of a command");

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head -1` may leave early, which must not change the verdict's exit code.
  if (error.code === "EPIPE") return;
  const cause = `cannot write to standard output: ${systemCause(error)}`;
  process.exit(reportFailure(new Failure("unwritable", cause, "check where it is redirected")));
});

// A diagnostic that cannot be written has nowhere to be reported, and must not change the exit code.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error);
  else if (error.exitCode !== 0) process.exitCode = EXIT_CODES.usage;
}
