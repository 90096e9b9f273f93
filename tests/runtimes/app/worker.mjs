import * as sdk from "./node_modules/@anonattest/sdk/dist/esm/epid/index.js";
import { report } from "./scenario.mjs";

postMessage(await report(sdk));
