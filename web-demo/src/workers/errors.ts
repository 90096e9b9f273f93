/** Both ends import this, so that an error keeps its code and its hint on its way out of a worker. */

import { type TransferHandler, transferHandlers } from "comlink";
import { type ErrorFacts, factsOf } from "../lib/problem.js";

const standard = transferHandlers.get("throw") as TransferHandler<{ value: unknown }, unknown>;

transferHandlers.set("throw", {
  canHandle: standard.canHandle,
  serialize: ({ value }) => [factsOf(value), []],
  deserialize(facts) {
    throw Object.assign(new Error(facts.message), facts);
  },
} satisfies TransferHandler<{ value: unknown }, ErrorFacts>);
