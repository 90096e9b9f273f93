/** The flags that say which device a command talks to. */

import type { Accelerator } from "@anonattest/device-sim";
import type { SocketAddress } from "@anonattest/device-sim/node";
import type { Option } from "commander";
import { fileOption, singleOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";

export interface TargetFlags {
  port?: string;
  socket?: SocketAddress;
  flash?: FileArgument;
  accelerator?: Accelerator;
  json?: boolean;
}

const ACCELERATORS: readonly Accelerator[] = ["none", "engine", "pka"];
/** Also as QEMU spells it: tcp:HOST:PORT, with an empty host for this machine. */
const TCP_ADDRESS = /^(?:tcp:(?:\/\/)?)?(?:\[(.+)\]|([^:/\\]*)):(\d+)$/;
const LAST_TCP_PORT = 65_535;

function parsePort(value: string, flag: string): string {
  if (value !== "" && !/^\d+$/.test(value)) return value;
  const hint = "name one such as /dev/ttyUSB0 or COM3; for TCP, use --socket HOST:PORT";
  throw new Failure("usage", `${flag} is not a serial port`, hint);
}

function parseSocket(value: string, flag: string): SocketAddress {
  const [, bracketed, host, digits] = TCP_ADDRESS.exec(value) ?? [];
  const port = Number(digits);
  if (port >= 1 && port <= LAST_TCP_PORT) return { host: bracketed || host || "localhost", port };
  const path = value.replace(/^unix:/, "");
  // Node would take a path that reads as a number for a TCP port.
  if (!digits && !value.startsWith("tcp:") && Number.isNaN(Number(path))) return { path };
  const hint = `give HOST:PORT with a port from 1 to ${LAST_TCP_PORT}, or a unix socket's path`;
  throw new Failure("usage", `${flag} is not an address`, hint);
}

function parseAccelerator(value: string, flag: string): Accelerator {
  const accelerator = ACCELERATORS.find((name) => name === value.toLowerCase());
  if (accelerator) return accelerator;
  throw new Failure("usage", `${flag} names no accelerator`, "give none, engine or pka");
}

export function targetOptions(): Option[] {
  return [
    singleOption("--port <path>", "a board's serial port", parsePort).conflicts([
      "socket",
      "flash",
    ]),
    singleOption(
      "--socket <address>",
      "an emulator's UART: HOST:PORT, or a unix socket",
      parseSocket,
    ).conflicts("flash"),
    fileOption("--flash <file>", "the simulator, with its storage (and key) in this file"),
    singleOption(
      "--accelerator <kind>",
      "the simulator's: none (default), or on fp256bn engine or pka",
      parseAccelerator,
    ).conflicts(["port", "socket"]),
  ];
}

/** Without one, a command gets a blank simulated device that ends with it. */
export function hasTarget({ port, socket, flash }: TargetFlags): boolean {
  return (port ?? socket ?? flash) !== undefined;
}

export function requireTarget(flags: TargetFlags): void {
  if (hasTarget(flags)) return;
  const hint = "give --port PATH, --socket ADDRESS, or --flash FILE for the simulator";
  throw new Failure("usage", "no device is named", hint);
}
