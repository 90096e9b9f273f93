import * as daa from "./node_modules/@anonattest/sdk/dist/esm/daa/index.js";
import * as epid from "./node_modules/@anonattest/sdk/dist/esm/epid/index.js";
import { report } from "./scenario.mjs";
import { show } from "./show.mjs";

// Damages the first task that is sent, which makes its worker throw.
const { postMessage } = Worker.prototype;
let hasStruck = false;
Worker.prototype.postMessage = function (requests) {
  const strikes = !hasStruck && "signature" in requests[0];
  hasStruck ||= strikes;
  postMessage.call(this, strikes ? [{ signature: null }] : requests);
};

const outcome = JSON.parse(await report({ epid, daa }));
show(JSON.stringify({ ...outcome, hasStruck }));
