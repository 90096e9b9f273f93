import type { SchemeName } from "@anonattest/api";
import { DAA } from "./daa.js";
import { EPID } from "./epid.js";
import type { Scheme } from "./scheme.js";

export const SCHEMES: Record<SchemeName, Scheme> = { epid: EPID, daa: DAA };
