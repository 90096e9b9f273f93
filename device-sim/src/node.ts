/** The links that need Node. */

export { LinkError, type LinkErrorCode } from "./links/errors.js";
export { openProcess, type ProcessOptions } from "./links/process.js";
export { openSerialPort } from "./links/serial.js";
export { openSocket, type SocketAddress } from "./links/socket.js";
