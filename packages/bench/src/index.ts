/** Reading a report. "./run" makes one, and "./export" writes it out: both are far larger. */

export * from "./presentation.js";
export * from "./rating.js";
export * from "./report.js";
export * from "./sig-rl.js";
