/** A store is reached through the same client and the same app as a server, with no socket. */

import { type Client, createClient } from "@anonattest/client";
import { Failure } from "../failure.js";
import type { Inputs } from "../files/inputs.js";
import { restate } from "./failures.js";
import { locationOf, serverOf, type TargetFlags } from "./target.js";

const MAX_TOKEN_FILE_BYTES = 4096;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function accessTokenOf({ accessTokenFile }: TargetFlags, inputs: Inputs): string | undefined {
  const token = accessTokenFile
    ? inputs.readLine("accessToken", accessTokenFile, MAX_TOKEN_FILE_BYTES)
    : process.env.ANONATTEST_ADMIN_TOKEN?.trim();
  if (!token || /^[\x20-\x7e]+$/.test(token)) return token || undefined;
  const hint = "give only the token that anonattest access create printed";
  throw new Failure("usage", "the access token is not one line of ASCII", hint);
}

async function connect(flags: TargetFlags, inputs: Inputs, create: boolean) {
  const url = serverOf(flags);
  if (url) {
    const token = accessTokenOf(flags, inputs);
    if (token && url.protocol === "http:" && !LOOPBACK.test(url.hostname)) {
      process.stderr.write("warning: the access token crosses the network in clear: use https\n");
    }
    return { client: createClient({ url, token }), close: async () => {} };
  }
  const { openLocal } = await import("@anonattest/authority/node");
  const { fetch, close } = await openLocal(locationOf(flags), { create });
  return { client: createClient({ url: "http://store", fetch }), close };
}

export async function lendClient<Value>(
  flags: TargetFlags,
  inputs: Inputs,
  use: (client: Client) => Promise<Value>,
  create: boolean,
): Promise<Value> {
  try {
    const { client, close } = await connect(flags, inputs, create);
    return await use(client).finally(close);
  } catch (error) {
    throw restate(error, inputs);
  }
}
