import * as daa from "./node_modules/@anonattest/sdk/dist/esm/daa/index.js";
import * as epid from "./node_modules/@anonattest/sdk/dist/esm/epid/index.js";
import { report } from "./scenario.mjs";

// As docs/runtimes.md advises: Firefox can hang when a worker starts another.
postMessage(await report({ epid, daa }, navigator.userAgent.includes("Firefox") ? 0 : 2));
