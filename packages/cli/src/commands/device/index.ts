import type { Command } from "commander";
import { addCommand, addHeading } from "../../arguments/command.js";
import { benchmark } from "./benchmark.js";
import { identify } from "./identify.js";
import { join } from "./join.js";
import { load } from "./load.js";
import { provision } from "./provision.js";
import { sign } from "./sign.js";
import { verify } from "./verify.js";

export function addDeviceCommands(program: Command): void {
  const device = addHeading(program, {
    name: "device",
    summary: "run the firmware in the simulator, or talk to it on a board",
    help: `
Each command takes --port for a board, --socket for an emulator, or --flash for
a simulated device that lasts. Without them, the simulator starts blank.
A new simulated device is on the curve of --group.

Example:
  anonattest device sign --group pubkey.bin --key thermostat.key \\
    --msg hello --out sig.bin --accelerator engine`,
  });
  addCommand(device, identify);
  addCommand(device, provision);
  addCommand(device, join);
  addCommand(device, load);
  addCommand(device, sign);
  addCommand(device, verify);
  addCommand(device, benchmark);
}
