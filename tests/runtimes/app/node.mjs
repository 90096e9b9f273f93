import * as sdk from "@anonattest/sdk/epid";
import { report } from "./scenario.mjs";

report(sdk).then(console.log);
