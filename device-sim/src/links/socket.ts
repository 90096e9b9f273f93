import { once } from "node:events";
import { connect } from "node:net";
import type { Link } from "../link.js";
import { linkOver, readerOf, writerOf } from "./channel.js";
import { LinkError } from "./errors.js";

export type SocketAddress = { path: string } | { host: string; port: number };

const CONNECT_MS = 10_000;

const CAUSES: Record<string, string> = {
  ENOENT: "no such socket",
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "no such host",
  ABORT_ERR: "no answer",
};

function refusal(name: string, cause: NodeJS.ErrnoException): LinkError {
  const { code = cause.message } = cause;
  const because = (why: string) => `cannot connect to ${name}: ${why}`;
  if (code === "EACCES") {
    const hint = "check the socket's owner and permissions";
    return new LinkError("link-forbidden", because("permission denied"), hint, cause);
  }
  const hint = "start the other end first, such as QEMU with -serial tcp:HOST:PORT,server=on";
  return new LinkError("link-missing", because(CAUSES[code] ?? code), hint, cause);
}

/**
 * Connects to a unix or TCP socket that carries a device's UART, unencrypted.
 *
 * @example
 * const link = await openSocket({ host: "localhost", port: 4321 });
 */
export async function openSocket(address: SocketAddress): Promise<Link> {
  const name = "path" in address ? address.path : `${address.host}:${address.port}`;
  const socket = connect({ ...address, noDelay: true });
  const write = writerOf(socket);
  await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) }).catch((cause) => {
    socket.destroy();
    throw refusal(name, cause);
  });
  return linkOver({
    read: readerOf(socket),
    write,
    close: async () => void socket.destroy(),
    explainLoss(cause) {
      const hint = "check that the other end is still running";
      return new LinkError("link-lost", `the connection to ${name} ended`, hint, cause);
    },
  });
}
