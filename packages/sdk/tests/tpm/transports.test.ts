import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { joined } from "../../../../tests/support/forms.ts";
import { scratchFolder } from "../../../../tests/support/processes.ts";
import { fromHex } from "../../../../tests/support/vectors.ts";
import { parseAddress } from "../../src/daa/tpm/address.ts";
import { hello, recordedReply } from "./recording.ts";
import { failureOf, frame, nameOf, newSigner } from "./support.ts";

afterEach(() => vi.restoreAllMocks());

const NO_HANDLES = frame("8001", 0, "00 00000001 00000000");
const replyTo = (command) =>
  nameOf(command) === "GetCapability" ? NO_HANDLES : recordedReply(command);
const helloFrom = async (tpm, options) => (await newSigner(tpm, options)).hello();

/** The path of a new unix socket, whose server calls `onCommand`. */
async function serve(onCommand) {
  const path = join(scratchFolder(), "socket");
  const server = createServer((socket) => {
    socket.on("data", (command) => onCommand(socket, command)).on("error", () => {});
  });
  await once(server.listen(path), "listening");
  onTestFinished(() => void server.close());
  return path;
}

describe("a name", () => {
  test.each([
    ["/dev/tpmrm0", { path: "/dev/tpmrm0" }],
    ["device", { path: "/dev/tpmrm0" }],
    ["device:/dev/tpm0", { path: "/dev/tpm0" }],
    ["tpm.sock", { path: "tpm.sock" }],
    ["./a:1", { path: "./a:1" }],
    ["unix:a:1", { path: "a:1" }],
    ["swtpm:path=/run/a=b", { path: "/run/a=b" }],
    ["swtpm", { host: "localhost", port: 2321 }],
    ["swtpm:port=7,host=::1", { host: "::1", port: 7 }],
    ["tcp:tpm.example:65535", { host: "tpm.example", port: 65535 }],
    ["tcp://[::1]:7", { host: "::1", port: 7 }],
    ["127.0.0.1:7", { host: "127.0.0.1", port: 7 }],
  ])("%s is read", (name, address) => expect(parseAddress(name)).toEqual(address));

  test.each([
    ["", /path is empty/],
    ["unix:", /path is empty/],
    ["a\0b", /NUL/],
    ["tcp:7", /not HOST:PORT/],
    ["tcp::7", /not a host/],
    ["tcp:a:0", /not a port/],
    ["a:65536", /not a port/],
    ["devise:/dev/tpm0", /not a port/],
    ["swtpm:prot=7", /not "prot=7"/],
    ["swtpm:port=7,port=8", /twice/],
    ["swtpm:path=a,port=7", /neither/],
    ["mssim:port=2321", /not supported/],
  ])("%j is refused", (name, message) => {
    expect(thrownBy(() => parseAddress(name))).toMatchObject({
      reason: "tpm-name",
      input: "tpm",
      message: expect.stringMatching(message),
    });
  });
});

describe("a socket", () => {
  test("may give its replies in pieces", async () => {
    const path = await serve(async (socket, command) => {
      const reply = replyTo(command);
      for (const [start, end] of [[0, 1], [1, 9], [9, 11], [11]]) {
        socket.write(reply.subarray(start, end));
        await pause(1);
      }
    });
    expect(await helloFrom(path)).toEqual(hello);
  });

  test.each([
    ["nothing", new Uint8Array(0), "tpm-unavailable", /closed the connection/],
    ["half a reply", NO_HANDLES.slice(0, 12), "tpm-unavailable", /closed the connection/],
    ["two replies", joined(NO_HANDLES, NO_HANDLES), "tpm-reply", /longer than its header says/],
    ["a huge size", fromHex("8001ffffffff00000000"), "tpm-reply", /claims 4294967295 bytes/],
    ["a tiny size", fromHex("80010000000900000000"), "tpm-reply", /claims 9 bytes/],
    ["HTTP", Buffer.from("HTTP/1.1 400\r\n".repeat(999)), "tpm-reply", /does not begin as/],
    ["a TPM 1.2's error", frame("00c4", 0x1e), "tpm-reply", /TPM 1.2/],
    ["a huge list", frame("8001", 0, "00 00000001 ffffffff"), "tpm-reply", /list of handles/],
  ])("that sends %s and ends is reported", async (_, bytes, reason, message) => {
    const failure = await failureOf(helloFrom(await serve((socket) => socket.end(bytes))));
    expect(failure).toMatchObject({ reason, message: expect.stringMatching(message) });
  });

  test("that speaks out of turn is dropped, and the next call gets another", async () => {
    const sockets = new Set();
    const path = await serve((socket, command) => {
      sockets.add(socket);
      socket.write(replyTo(command));
    });
    const signer = await newSigner(path, { idleSeconds: 3600 });
    await signer.hello();
    const [first] = sockets;
    first.write(NO_HANDLES);
    await once(first, "close");
    expect((await failureOf(signer.hello())).message).toMatch(/came without a command/);
    expect(await signer.hello()).toEqual(hello);
  });

  test("that outlived its server is reported", async () => {
    const [path, stale] = ["socket", "stale"].map((name) => join(scratchFolder(), name));
    const server = createServer().listen(path);
    await once(server, "listening");
    renameSync(path, stale);
    await once(server.close(), "close");
    expect((await failureOf(helloFrom(stale))).message).toBe(`nothing listens at ${stale}`);
  });

  test("that stays silent is hung up on", async () => {
    let closed: Promise<unknown>;
    const path = await serve((socket) => {
      closed = once(socket, "close");
    });
    const failure = await failureOf(helloFrom(path, { timeoutSeconds: 1 }));
    expect(failure.message).toMatch(/did not .* within 1 s/);
    await closed;
  });
});

describe("a path", () => {
  test("that is missing is named", async () => {
    const path = join(scratchFolder(), "tpmrm0");
    expect(await failureOf(helloFrom(`device:${path}`))).toMatchObject({
      reason: "tpm-unavailable",
      message: `there is no TPM at ${path}`,
    });
  });

  test("of an ordinary file is not written to", async () => {
    const path = join(scratchFolder(), "notes");
    writeFileSync(path, "precious");
    expect((await failureOf(helloFrom(path))).message).toMatch(/neither a character device/);
    expect(readFileSync(path, "utf8")).toBe("precious");
  });

  // The system's answers are mocked, since tests may run as root.
  test.each([
    ["EACCES", /may not open/, /tss/],
    ["EBUSY", /another program holds/, /tpmrm0/],
    ["EIO", /cannot be reached: EIO/, /check/],
  ])("of a device that gives %s is explained", async (code, message, hint) => {
    vi.spyOn(fs, "stat").mockResolvedValue({
      isSocket: () => false,
      isCharacterDevice: () => true,
    });
    vi.spyOn(fs, "open").mockRejectedValue(Object.assign(new Error(code), { code }));
    expect(await failureOf(helloFrom(join(scratchFolder(), "tpmrm0")))).toMatchObject({
      reason: "tpm-unavailable",
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    });
  });

  test("means nothing outside Node", async () => {
    const signer = await newSigner(join(scratchFolder(), "tpmrm0"));
    const { getBuiltinModule } = process;
    process.getBuiltinModule = undefined;
    const failure = await failureOf(signer.hello());
    process.getBuiltinModule = getBuiltinModule;
    expect(failure.message).toBe("this runtime has neither devices nor sockets");
  });
});
