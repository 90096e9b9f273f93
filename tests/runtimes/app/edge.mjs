import * as daa from "@anonattest/sdk/daa";
import daaBlsWasm from "@anonattest/sdk/daa-bls12-381.wasm";
import daaWasm from "@anonattest/sdk/daa-fp256bn.wasm";
import * as epid from "@anonattest/sdk/epid";
import epidBlsWasm from "@anonattest/sdk/epid-bls12-381.wasm";
import epidWasm from "@anonattest/sdk/epid-fp256bn.wasm";
import { report } from "./scenario.mjs";

export default {
  async test() {
    console.log(await report({ epid, daa }));
    for (const wasm of [epidWasm, epidBlsWasm]) epid.provideWasm(wasm);
    for (const wasm of [daaWasm, daaBlsWasm]) daa.provideWasm(wasm);
    console.log(await report({ epid, daa }));
  },
};
