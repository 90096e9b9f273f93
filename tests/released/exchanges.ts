// The recorded exchanges between the released host and firmware. Their lines are:
//   board JSON          the firmware's curve, and the fixture that its flash begins as
//   call METHOD JSON    a call of Device, with its arguments. Bytes are "0x…"
//   > HEX   < HEX       a frame from the host, and one from the device
//   gives JSON          what the call resolved to, or with "throws", rejected with

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FrameDecoder } from "../../device-sim/src/protocol/frames.ts";
import { fromHex } from "../support/vectors.ts";
import { FIXTURES } from "./support.ts";

const parse = (json) =>
  JSON.parse(json, (_, value) => (value?.startsWith?.("0x") ? fromHex(value.slice(2)) : value));

export const framesIn = (bytes) => new FrameDecoder().push(bytes);

/** Each call has its `turns`: the bytes of a `request`, and those of the frames that answer it. */
function exchangeOf(name) {
  const exchange = { name, calls: [] };
  for (const line of readFileSync(join(FIXTURES, "uart", name), "utf8")
    .trim()
    .split("\n")) {
    const [, word, rest] = /^(\S+) (.*)/.exec(line);
    const call = exchange.calls.at(-1);
    if (word === "board") Object.assign(exchange, parse(rest));
    else if (word === "call") {
      const [, method, args] = /^(\S+) (.*)/.exec(rest);
      exchange.calls.push({ method, args: parse(args), turns: [] });
    } else if (word === ">") call.turns.push({ request: fromHex(rest), answers: [] });
    else if (word === "<") call.turns.at(-1).answers.push(fromHex(rest));
    else call.outcome = { [word]: parse(rest) };
  }
  return exchange;
}

export const EXCHANGES = readdirSync(join(FIXTURES, "uart")).map(exchangeOf);
