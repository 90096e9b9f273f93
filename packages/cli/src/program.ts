import { Command, CommanderError } from "commander";
import { addCommand } from "./arguments/command.js";
import { demo } from "./commands/demo.js";
import { inspect } from "./commands/inspect.js";
import { link } from "./commands/link.js";
import { sign } from "./commands/sign.js";
import { signmsg } from "./commands/signmsg.js";
import { verify } from "./commands/verify.js";
import { verifysig } from "./commands/verifysig.js";
import { EXIT_CODES, reportFailure } from "./failure.js";

async function createProgram(commandName: string | undefined): Promise<Command> {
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
  if (![verify, sign, link, inspect, verifysig, signmsg].some(({ name }) => name === commandName)) {
    (await import("./commands/infrastructure.js")).addInfrastructureCommands(program);
  }
  program.commandsGroup("Other:");
  addCommand(program, verifysig);
  addCommand(program, signmsg);
  program.helpCommand("help [command]", "print the help of a command");
  return program;
}

/** Runs one command line, and sets `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  try {
    await (await createProgram(args[0])).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error);
    else if (error.exitCode !== 0) process.exitCode = EXIT_CODES.usage;
  }
}
