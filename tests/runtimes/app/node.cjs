const daa = require("@anonattest/sdk/daa");
const epid = require("@anonattest/sdk/epid");

import("./scenario.mjs").then(({ report }) => report({ epid, daa })).then(console.log);
