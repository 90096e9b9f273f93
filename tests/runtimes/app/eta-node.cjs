const eta = require("@anonattest/eta");

import("./eta-scenario.mjs").then(({ report }) => report(eta)).then(console.log);
