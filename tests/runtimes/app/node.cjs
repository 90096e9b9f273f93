const sdk = require("@anonattest/sdk/epid");

import("./scenario.mjs").then(({ report }) => report(sdk)).then(console.log);
