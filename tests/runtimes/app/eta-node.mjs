import * as eta from "@anonattest/eta";
import { report } from "./eta-scenario.mjs";

console.log(await report(eta));
