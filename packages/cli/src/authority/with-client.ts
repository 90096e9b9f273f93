import type { Client } from "@anonattest/client";
import type { Inputs } from "../files/inputs.js";
import type { TargetFlags } from "./target.js";

/**
 * Lends a client, and restates its errors as failures. Only with `create` may it make a store.
 * The libraries behind it load here, so that other commands start without them.
 */
export async function withClient<Value>(
  flags: TargetFlags,
  inputs: Inputs,
  use: (client: Client) => Promise<Value>,
  { create = false } = {},
): Promise<Value> {
  const { lendClient } = await import("./connection.js");
  return lendClient(flags, inputs, use, create);
}
