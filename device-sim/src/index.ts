/** The client and the simulator. Nothing here needs Node. */

export type { Curve } from "./curves.js";
export type { Link } from "./link.js";
export type { BytesOrText } from "./protocol/body.js";
export type { DaaDevice } from "./protocol/daa.js";
export type * from "./protocol/daa-types.js";
export { Device } from "./protocol/device.js";
export { DeviceError, type DeviceErrorCode } from "./protocol/errors.js";
export type { Identity, Limits, StoredList } from "./protocol/identity.js";
export type { DeviceOptions, Progress } from "./protocol/session.js";
export { type TracedFrame, traceLink } from "./protocol/trace.js";
export type * from "./protocol/types.js";
export * from "./simulator/index.js";
