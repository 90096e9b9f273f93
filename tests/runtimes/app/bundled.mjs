import * as daa from "@anonattest/sdk/daa";
import { createMember, createVerifier, createVerifierPool } from "@anonattest/sdk/epid";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

report({ epid: { createMember, createVerifier, createVerifierPool }, daa }).then(show);
