import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { report } from "./scenario.mjs";

report({ epid, daa }).then(console.log);
