import * as sdk from "@anonattest/sdk/epid";
import wasm from "@anonattest/sdk/epid-fp256bn.wasm";
import { report } from "./scenario.mjs";

export default {
  async test() {
    console.log(await report(sdk));
    sdk.provideWasm(wasm);
    console.log(await report(sdk));
  },
};
