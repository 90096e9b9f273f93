/** A module of its own, so that only a simulator of this curve loads it. */

import url from "../../images/pico-bls12-381.bin?url&inline";

export const dataUrl: string = url;
