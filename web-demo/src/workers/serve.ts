/** The worker's end. */

import "./errors.js";

export { expose as serve } from "comlink";
