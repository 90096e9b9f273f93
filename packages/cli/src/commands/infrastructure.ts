/** The commands that work with an authority, a device, a TPM or the eta-T pairing. */

import type { Command } from "commander";
import { addCommand, addHeading } from "../arguments/command.js";
import { addAgentCommands } from "./agent/index.js";
import { bench } from "./bench.js";
import { addDeviceCommands } from "./device/index.js";
import { addEtaCommands } from "./eta/index.js";
import { issuer, issuerCredential, issuerNonce } from "./issuer.js";
import { ADMINISTRATION_HEADING, addOperatorCommands } from "./operator/index.js";
import { addServerCommands } from "./server/index.js";
import { tpm, tpmIdentify, tpmJoin } from "./tpm.js";

export function addInfrastructureCommands(program: Command): void {
  addOperatorCommands(program);
  program.commandsGroup(ADMINISTRATION_HEADING);
  addServerCommands(program);
  program.commandsGroup("Devices:");
  addAgentCommands(program);
  addDeviceCommands(program);
  addCommand(program, bench);
  const issuerCommands = addHeading(program, issuer);
  addCommand(issuerCommands, issuerNonce);
  addCommand(issuerCommands, issuerCredential);
  const tpmCommands = addHeading(program, tpm);
  addCommand(tpmCommands, tpmIdentify);
  addCommand(tpmCommands, tpmJoin);
  program.commandsGroup("For study:");
  addEtaCommands(program);
}
