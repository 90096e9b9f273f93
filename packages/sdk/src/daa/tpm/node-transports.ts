/**
 * The transports that a name can stand for. Each is exclusive: swtpm and /dev/tpm0 serve one
 * connection at a time, and /dev/tpmrm0 shows each only its own objects.
 */

import { AnonattestError } from "../../errors.js";
import { describeAddress, type TpmAddress } from "./address.js";
import { MAX_REPLY_BYTES } from "./constants.js";
import { replyError, unavailableError } from "./errors.js";
import { loadNode, type Node, type NodeFile, type NodeSocket } from "./node.js";
import { ReplyBuffer } from "./reply-buffer.js";
import type { TpmTransport } from "./transport.js";
import { pause } from "./waiting.js";

const POLL_MILLISECONDS = 2;
const REDIAL_MILLISECONDS = 50;

const codeOf = (error: unknown): unknown => Object(error).code;

function closedError(where: string, cause?: unknown): AnonattestError {
  const hint = "check that the TPM still runs, and that swtpm lacks the option `disconnect`";
  return unavailableError(`the TPM at ${where} closed the connection`, hint, cause);
}

function systemError(where: string, cause: unknown): AnonattestError {
  if (cause instanceof AnonattestError) return cause;
  const failure = (explanation: string, hint: string) => unavailableError(explanation, hint, cause);
  switch (codeOf(cause)) {
    case "ENOENT":
    case "ENOTDIR":
      return failure(
        `there is no TPM at ${where}`,
        "check the path; enable the TPM in the firmware's setup, or start swtpm",
      );
    case "EACCES":
    case "EPERM":
      return failure(
        `this user may not open ${where}`,
        "join the group that owns it, usually tss (sudo usermod -aG tss $USER), and log in again",
      );
    case "EBUSY":
      return failure(`another program holds ${where}`, "use /dev/tpmrm0, which programs can share");
    case "ECONNREFUSED":
      return failure(`nothing listens at ${where}`, "start swtpm, or check the address");
    case "ECONNRESET":
    case "EPIPE":
      return closedError(where, cause);
    default:
      return failure(
        `the TPM at ${where} cannot be reached: ${Object(cause).message}`,
        "check its name, and that it runs",
      );
  }
}

/** The socket may still be connecting: if that fails, so does the first exchange. */
function socketTransport(socket: NodeSocket, where: string): TpmTransport {
  let failure: AnonattestError | undefined;
  let waiting:
    | { buffer: ReplyBuffer; resolve(reply: Uint8Array): void; reject(error: unknown): void }
    | undefined;

  function fail(cause: unknown): void {
    failure ??= systemError(where, cause);
    waiting?.reject(failure);
    socket.destroy();
  }

  function receive(piece: Uint8Array): void {
    if (!waiting) throw replyError("came without a command");
    const reply = waiting.buffer.add(piece);
    if (!reply) return;
    waiting.resolve(reply);
    waiting = undefined;
  }

  socket.on("error", fail);
  socket.on("close", () => fail(closedError(where)));
  socket.on("data", (piece) => {
    try {
      receive(piece);
    } catch (error) {
      fail(error);
    }
  });
  return {
    isExclusive: true,
    exchange: (command) =>
      new Promise((resolve, reject) => {
        if (failure) throw failure;
        waiting = { buffer: new ReplyBuffer(), resolve, reject };
        socket.write(command);
      }),
    close: () => void socket.destroy(),
  };
}

/**
 * Linux takes a command in one write, and gives the reply in one read if the buffer has room. The
 * file does not block, since nothing could end a read that did: until the reply is ready, it is empty.
 */
function deviceTransport(file: NodeFile, where: string): TpmTransport {
  async function readPiece(): Promise<Uint8Array> {
    const room = new Uint8Array(MAX_REPLY_BYTES);
    for (;;) {
      const { bytesRead } = await file.read(room).catch((error) => {
        if (codeOf(error) === "EAGAIN") return { bytesRead: 0 };
        throw error; // which also ends this loop once the file is closed
      });
      if (bytesRead > 0) return room.subarray(0, bytesRead);
      await pause(POLL_MILLISECONDS);
    }
  }

  async function exchange(command: Uint8Array): Promise<Uint8Array> {
    const { bytesWritten } = await file.write(command);
    if (bytesWritten !== command.length) throw new Error("it took only part of a command");
    const buffer = new ReplyBuffer();
    for (;;) {
      const reply = buffer.add(await readPiece());
      if (reply) return reply;
    }
  }

  return {
    isExclusive: true,
    exchange: (command) =>
      exchange(command).catch((cause) => Promise.reject(systemError(where, cause))),
    close: () => file.close(),
  };
}

/** swtpm lets few programs queue for it. Past those, a unix socket refuses where TCP would wait. */
async function dial({ net }: Node, path: string, seconds: number): Promise<NodeSocket> {
  for (const deadline = performance.now() + 1000 * seconds; ; await pause(REDIAL_MILLISECONDS)) {
    const socket = net.connect({ path });
    const failure = await new Promise((resolve) => {
      socket.on("connect", resolve);
      socket.on("error", resolve);
    });
    if (!failure) return socket;
    if (codeOf(failure) !== "EAGAIN" || performance.now() > deadline) throw failure;
  }
}

/** The caller bounds its own wait. `seconds` only ends the attempts that would outlast it. */
export async function connectTo(address: TpmAddress, seconds: number): Promise<TpmTransport> {
  const where = describeAddress(address);
  const node = loadNode();
  if (!node) {
    const hint = "use Node 20.16 or later, or give a function that opens a transport";
    throw unavailableError("this runtime has neither devices nor sockets", hint);
  }
  const { fs, net } = node;
  try {
    if ("host" in address)
      return socketTransport(net.connect({ ...address, noDelay: true }), where);
    const kind = await fs.stat(address.path);
    if (kind.isSocket()) return socketTransport(await dial(node, address.path, seconds), where);
    // A command would overwrite the start of any other file.
    if (!kind.isCharacterDevice()) {
      const hint = "name a device such as /dev/tpmrm0, or the socket of swtpm";
      throw unavailableError(`${where} is neither a character device nor a socket`, hint);
    }
    const { O_RDWR, O_NONBLOCK, O_NOCTTY } = fs.constants;
    return deviceTransport(await fs.open(address.path, O_RDWR | O_NONBLOCK | O_NOCTTY), where);
  } catch (cause) {
    throw systemError(where, cause);
  }
}
