import { readSync } from "node:fs";
import type { DarwinPortBinding, LinuxPortBinding } from "@serialport/bindings-cpp";
import type { Link } from "../link.js";
import { linkOver } from "./channel.js";
import { LinkError, type LinkErrorCode } from "./errors.js";

/** The firmware's UART: eight data bits, no parity and one stop bit are the package's defaults. */
const BAUD_RATE = 115_200;
const READ_BYTES = 4096;

/** The package reports a failure to open in words alone: those of Unix, then those of Windows. */
const REFUSALS: [pattern: RegExp, code: LinkErrorCode, cause: string, hint: string][] = [
  [
    /Cannot lock port|resource busy|Access denied/i,
    "link-busy",
    "another program is using it",
    "close that program, such as a serial monitor",
  ],
  [
    /Permission denied|not permitted/i,
    "link-forbidden",
    "permission denied",
    "join the group that owns the port, usually dialout or uucp, and log in again",
  ],
  [
    /No such (file|device)|File not found/i,
    "link-missing",
    "no such port",
    "plug the board in, and look for /dev/ttyACM*, /dev/ttyUSB*, /dev/cu.* or COM*",
  ],
  [
    /Inappropriate ioctl|Is a directory/i,
    "link-missing",
    "it is not a serial port",
    "name the board's port, such as /dev/ttyUSB0",
  ],
];

function refusal(path: string, error: Error): LinkError {
  const words = error.message.replace(path, "");
  const [, code = "link-missing", cause = error.message, hint = "check that it is a serial port"] =
    REFUSALS.find(([pattern]) => pattern.test(words)) ?? [];
  return new LinkError(code, `cannot open ${path}: ${cause}`, hint, error);
}

async function loadBinding() {
  try {
    return (await import("@serialport/bindings-cpp")).autoDetect();
  } catch (cause) {
    const isAbsent = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    throw new LinkError(
      "link-unsupported",
      `serial ports need @serialport/bindings-cpp, which ${isAbsent ? "is not installed" : "does not load"}`,
      "run npm install @serialport/bindings-cpp, with --global if anonattest is installed that way",
      cause,
    );
  }
}

/** Gives 0 once the port has hung up, where the package's own `read` would spin for ever. */
async function readOnUnix(port: LinuxPortBinding | DarwinPortBinding, buffer: Buffer) {
  while (port.fd !== null) {
    try {
      return readSync(port.fd, buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
    await new Promise<void>((resolve, reject) => {
      port.poller.once("readable", (error) => (error ? reject(error) : resolve()));
    });
  }
  return 0;
}

/**
 * Opens a board's serial port, and locks it against other programs.
 *
 * @example
 * const link = await openSerialPort("/dev/ttyUSB0");
 */
export async function openSerialPort(path: string): Promise<Link> {
  const binding = await loadBinding();
  const port = await binding.open({ path, baudRate: BAUD_RATE }).catch((error) => {
    throw refusal(path, error);
  });
  return linkOver({
    async read() {
      const buffer = Buffer.alloc(READ_BYTES);
      const size =
        "poller" in port
          ? await readOnUnix(port, buffer)
          : (await port.read(buffer, 0, READ_BYTES)).bytesRead;
      return size > 0 ? buffer.subarray(0, size) : undefined;
    },
    write: (bytes) => port.write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    // A port that was unplugged fails to close, and is released all the same.
    close: () => port.close().catch(() => {}),
    explainLoss: (cause) =>
      new LinkError("link-lost", `${path} was disconnected`, "check the cable", cause),
  });
}
