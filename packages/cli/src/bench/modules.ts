import { readFile } from "node:fs/promises";
import type { Curve } from "@anonattest/sdk/epid";
import bls12381 from "../../../../wasm/prebuilt/primitives-bls12-381.wasm";
import fp256bn from "../../../../wasm/prebuilt/primitives-fp256bn.wasm";

const PATHS: Record<Curve, string> = { fp256bn, "bls12-381": bls12381 };

export const readModule = (curve: Curve) => readFile(new URL(PATHS[curve], import.meta.url));
