// The numbers of the firmware's protocol. A test of the host holds its copies to the same headers.

import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";
import { declarationsIn } from "./clang.mjs";

const HEADERS = ["protocol.h", "board.h"].map((name) =>
  join(ROOT, "device-sim/firmware/app", name),
);
const ON_THE_LINE =
  /^(PROTOCOL|LINE|FRAME|PART|COMMAND|FIELD|DEVICE|ACCELERATOR|NOISE|TICKS|STATE|SCHEME|POLICY|OUTCOME)_/;

export function describeNumbers(headers) {
  const facts = new Facts();
  for (const [name, value] of declarationsIn(headers, [], ON_THE_LINE)) {
    facts.add(name, "is", `0x${Number(value).toString(16).padStart(2, "0")}`);
  }
  return facts;
}

export const describe = () => describeNumbers(HEADERS);
