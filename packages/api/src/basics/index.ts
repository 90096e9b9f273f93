/** The part of the API that needs no library, so that any command can afford it at start-up. */

export * from "./limits.js";
export * from "./names.js";
export * from "./saved-text.js";
