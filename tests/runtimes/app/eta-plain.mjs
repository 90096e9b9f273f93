import { report } from "./eta-scenario.mjs";
import * as eta from "./node_modules/@anonattest/eta/dist/esm/index.js";
import { show } from "./show.mjs";

show(await report(eta));
