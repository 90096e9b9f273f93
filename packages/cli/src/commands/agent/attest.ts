import type { AttestFlags } from "../../agent/attesting.js";
import { authorityOption, signerOptions, stateOption } from "../../agent/flags.js";
import { allowListOptions } from "../../arguments/allow-list.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { bytesOptions, countOption, textOption } from "../../arguments/options.js";
import { withStatusOnFailure } from "../../signatures/verdicts.js";

const MOST_SIG_RL_ENTRIES = 100_000;

export const attest: CommandDefinition<AttestFlags> = {
  name: "attest",
  summary: "prove to an authority that this device is an unrevoked member",
  options: () => [
    stateOption("the file that enrol made"),
    authorityOption(),
    textOption("--audience <text>", "the relying party: the token's aud"),
    textOption("--nonce <text>", "the relying party's: the token's nonce"),
    ...bytesOptions("--payload", "what the device reports, as UTF-8"),
    ...allowListOptions("in place of those that enrol allowed; repeatable"),
    countOption(
      "--max-sig-rl-entries <count>",
      "refuse a longer SigRL (default: 1000)",
      "a number of entries",
      MOST_SIG_RL_ENTRIES,
    ),
    jsonOption(),
    ...signerOptions(),
  ],
  help: `
The first line of the output is the status, which sets the exit code as in
verify. If it is valid, the last line has the JWT for the relying party.

Example:
  anonattest attest --server http://127.0.0.1:8080 --state lamp.json \\
    --audience shop.example --payload "21.5 C"`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, flags.json, async () =>
      (await import("../../agent/attesting.js")).runAttest(flags, inputs),
    ),
};
