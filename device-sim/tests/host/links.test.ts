import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { openProcess, openSerialPort, openSocket } from "../../src/node.ts";

const PATIENT_MS = 300_000;
const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, i) => i);
const node = (script) => openProcess(process.execPath, ["-e", script]);

async function expectEcho(link) {
  expect(await link.receive(1), "silence").toHaveLength(0);
  await link.send(EVERY_BYTE);
  const echo = [];
  while (echo.length < EVERY_BYTE.length) echo.push(...(await link.receive(PATIENT_MS)));
  expect(echo).toEqual([...EVERY_BYTE]);
  await link.close();
  await link.close();
  await expect(link.send(EVERY_BYTE)).rejects.toMatchObject({ code: "link-lost" });
}

describe("a process", () => {
  test("carries every byte", async () =>
    expectEcho(await node("process.stdin.pipe(process.stdout)")));

  test("that ends gives its last bytes, then its exit code and diagnostics", async () => {
    const link = await node(
      'process.stdout.write("x"); console.error("why"); process.exitCode = 3',
    );
    expect([...(await link.receive(PATIENT_MS))]).toEqual([0x78]);
    await expect(link.receive(PATIENT_MS)).rejects.toMatchObject({
      code: "link-lost",
      message: expect.stringMatching(/exit code 3\)\nwhy$/),
    });
  });

  test("is ended by closing, even if it ignores SIGTERM", async () => {
    const link = await node(
      'process.on("SIGTERM", () => {}); setInterval(() => {}, 1e6); console.log(String(process.pid))',
    );
    const pid = Number(Buffer.from(await link.receive(PATIENT_MS)));
    await link.close();
    expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
  });

  test("that cannot start is named", async () => {
    const path = join(scratchFolder(), "program");
    await expect(openProcess(path)).rejects.toMatchObject({ code: "link-missing" });
    writeFileSync(path, "");
    await expect(openProcess(path)).rejects.toMatchObject({ code: "link-forbidden" });
  });
});

describe("a socket", () => {
  async function listen(address, serve) {
    const server = createServer(serve).listen(address);
    onTestFinished(() => void server.close());
    await once(server, "listening");
    return address.path ? address : { ...address, port: server.address().port };
  }
  const unix = () => ({ path: join(scratchFolder(), "uart") });
  const tcp = () => ({ host: "127.0.0.1", port: 0 });

  test.each([unix, tcp])("carries every byte: %o", async (address) => {
    await expectEcho(await openSocket(await listen(address(), (socket) => socket.pipe(socket))));
  });

  test("that the other end closes is lost", async () => {
    const link = await openSocket(await listen(unix(), (socket) => socket.end()));
    await expect(link.receive(PATIENT_MS)).rejects.toMatchObject({ code: "link-lost" });
  });

  test("that is not there is named", async () => {
    await expect(openSocket(unix())).rejects.toMatchObject({
      code: "link-missing",
      message: expect.stringMatching(/uart: no such socket/),
    });
  });
});

test("a serial port that is absent, a file or a folder is named", async () => {
  const folder = scratchFolder();
  const path = join(folder, "port");
  await expect(openSerialPort(path)).rejects.toThrow(/port: no such port/);
  writeFileSync(path, "");
  await expect(openSerialPort(path)).rejects.toThrow(/not a serial port/);
  await expect(openSerialPort(folder)).rejects.toThrow(/not a serial port/);
});
