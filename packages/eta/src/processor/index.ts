export { AssemblyError, assemble, disassemble } from "./assembler.js";
export { createSerialMultiplier, gateCounts, type SerialMultiplier } from "./hardware.js";
export { LIMITS } from "./limits.js";
export { type PairingRun, PROGRAMS, pairOnProcessor } from "./programs.js";
export { createProcessor, type Processor } from "./simulator.js";
export type * from "./types.js";
