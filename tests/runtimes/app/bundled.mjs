import * as daa from "@anonattest/sdk/daa";
import {
  createIssuer,
  createMember,
  createVerifier,
  createVerifierPool,
} from "@anonattest/sdk/epid";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

report({ epid: { createIssuer, createMember, createVerifier, createVerifierPool }, daa }).then(
  show,
);
