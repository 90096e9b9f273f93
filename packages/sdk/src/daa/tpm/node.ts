/** The little of Node that the transports use. The SDK is compiled without Node's types. */

import { builtinModule } from "../../runtime/builtin.js";

export interface NodeSocket {
  on(event: "data", listener: (piece: Uint8Array) => void): void;
  on(event: "connect" | "error" | "close", listener: (cause: unknown) => void): void;
  write(bytes: Uint8Array): void;
  destroy(): void;
}

export interface NodeFile {
  read(room: Uint8Array): Promise<{ bytesRead: number }>;
  write(bytes: Uint8Array): Promise<{ bytesWritten: number }>;
  close(): Promise<void>;
}

export interface Node {
  readonly net: { connect(options: object): NodeSocket };
  readonly fs: {
    readonly constants: Record<"O_RDWR" | "O_NONBLOCK" | "O_NOCTTY", number>;
    stat(path: string): Promise<{ isSocket(): boolean; isCharacterDevice(): boolean }>;
    open(path: string, flags: number): Promise<NodeFile>;
  };
}

/** Undefined in a browser. */
export function loadNode(): Node | undefined {
  const [net, fs] = [builtinModule("node:net"), builtinModule("node:fs/promises")];
  return net ? ({ net, fs } as Node) : undefined;
}
