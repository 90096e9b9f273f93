import * as daa from "@anonattest/sdk/daa";
import daaWasm from "@anonattest/sdk/daa-fp256bn.wasm";
import * as epid from "@anonattest/sdk/epid";
import epidWasm from "@anonattest/sdk/epid-fp256bn.wasm";
import { report } from "./scenario.mjs";

export default {
  async test() {
    console.log(await report({ epid, daa }));
    epid.provideWasm(epidWasm);
    daa.provideWasm(daaWasm);
    console.log(await report({ epid, daa }));
  },
};
