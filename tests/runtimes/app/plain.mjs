import * as daa from "./node_modules/@anonattest/sdk/dist/esm/daa/index.js";
import * as epid from "./node_modules/@anonattest/sdk/dist/esm/epid/index.js";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

show(await report({ epid, daa }));
