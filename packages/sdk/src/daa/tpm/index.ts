export type { TpmRefusal } from "./errors.js";
export { createTpmSigner, type TpmSigner, type TpmSignerOptions } from "./signer.js";
export type { TpmConnector, TpmTransport } from "./transport.js";
