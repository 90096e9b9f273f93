import { createMember, createVerifier, createVerifierPool } from "@anonattest/sdk/epid";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

report({ createMember, createVerifier, createVerifierPool }).then(show);
