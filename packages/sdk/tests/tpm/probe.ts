/** Another program on the same swtpm, and a tap on a signer's connection to it. */

import { expect } from "vitest";
import { toHex } from "../../../../tests/support/vectors.ts";
import { CC } from "../../src/daa/tpm/constants.ts";
import { connectTo } from "../../src/daa/tpm/node-transports.ts";
import { codeIn, frame, nameOf } from "./support.ts";

const SECONDS = 600;

/** Sends one command, which must succeed, on a connection of its own. */
export async function send(path, command) {
  const transport = await connectTo({ path }, SECONDS);
  const reply = await transport.exchange(command).finally(transport.close);
  expect(codeIn(reply)).toBe(0);
  return reply;
}

/** In hex: the handles of all objects, loaded sessions and saved sessions. */
export async function handlesIn(path) {
  let handles = "";
  for (const type of ["80", "02", "03"]) {
    const command = frame("8001", CC.GetCapability, `00000001 ${type}000000 00000040`);
    handles += toHex((await send(path, command)).subarray(19));
  }
  return handles.match(/.{8}/g) ?? [];
}

/** A connector that passes each exchange through `tap`, with the function that makes it. */
export function tapped(path, tap) {
  return async () => {
    const transport = await connectTo({ path }, SECONDS);
    const exchange = (command) => tap(nameOf(command), () => transport.exchange(command), command);
    return { ...transport, exchange };
  };
}
