export { provideWasm } from "./modules.js";
export type { CancelOptions, PoolOptions, Progress, VerifyManyOptions } from "./pool/types.js";
