import * as sdk from "./node_modules/@anonattest/sdk/dist/esm/epid/index.js";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

show(await report(sdk));
