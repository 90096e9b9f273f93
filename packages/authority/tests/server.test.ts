import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { get as getSecurely } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, startServer } from "../../../tests/support/authority.ts";
import { anonattest, scratchFolder, USER_ENV } from "../../../tests/support/processes.ts";
import { makeCa, toPem } from "./support/certificates.ts";
import { enrolDevice, utf8 } from "./support/devices.ts";
import { masterKeyOf, storeHolds } from "./support/store.ts";

const name = "sensors";

test("it listens on loopback, counts and logs what it does, and never records an address", async () => {
  const flags = "--log-level debug --proxies 1 --issuer https://attest.example --jwt-lifetime 1m";
  const { url, client, location, log, stop } = await startServer({ args: flags.split(" ") });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  await client.createGroup({ name });
  const device = await enrolDevice(client, name);
  const { signature, challenge } = await device.answer(await client.createChallenge({ name }));
  const response = await fetch(`${url}/v1/groups/${name}/attestations`, {
    method: "POST",
    headers: { "x-forwarded-for": "203.0.113.77", "user-agent": "thermostat-9" },
    body: JSON.stringify({ challenge, signature: Buffer.from(signature).toString("base64") }),
  });
  const { token } = await response.json();
  expect(decodeJwt(token)).toMatchObject({
    iss: "https://attest.example",
    exp: decodeJwt(token).iat + 60,
  });
  const metrics = await (await client.getMetrics()).text();
  expect(metrics).toContain('anonattest_attestations_total{group="sensors",status="valid"} 1\n');
  expect(metrics).toContain('anonattest_http_requests_total{operation="enrol",status="201"} 1\n');
  expect(await stop()).toBe(0);

  const lines = log()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ operation: "createGroup", caller: "admin" }),
  );
  expect(Object.keys(lines.find(({ operation }) => operation === "attest"))).toEqual([
    ...["level", "time", "operation", "status", "milliseconds", "msg"],
  ]);
  const logged = log().replaceAll(url, "") + metrics;
  for (const secret of [
    "203.0.113",
    "127.0.0.1",
    "thermostat-9",
    ADMIN_TOKEN,
    token,
    masterKeyOf(location).trim(),
  ]) {
    expect(logged).not.toContain(secret);
    expect(await storeHolds(location, utf8(secret))).toBe(false);
  }
});

test("it limits each client's rate, by the address that its proxy gives", async () => {
  const { url } = await startServer({ args: ["--rate-limit", "2", "--proxies", "1"] });
  async function burst(addresses) {
    const asked = addresses.map((from) =>
      fetch(`${url}/healthz`, { headers: { "x-forwarded-for": from } }),
    );
    return (await Promise.all(asked)).filter(({ status }) => status !== 200);
  }
  const twenty = (addressOf) => Array.from({ length: 20 }, (_, index) => addressOf(index + 1));
  expect(await burst(twenty((index) => `192.0.2.${index}`))).toEqual([]);
  for (const addressOf of [(n) => `192.0.2.${n}, 198.51.100.1:${n}`, (n) => `2001:db8::${n}`]) {
    const [refused] = await burst(twenty(addressOf));
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
    expect((await refused.json()).code).toBe("rate-limited");
  }
});

test("it limits the requests that one client has under way", async () => {
  const { url } = await startServer({ args: ["--rate-limit", "1"] });
  const slow = request(`${url}/v1/groups/${name}/challenges`, {
    method: "POST",
    headers: { expect: "100-continue" },
  });
  slow.flushHeaders();
  await once(slow, "continue");
  const health = async () => (await fetch(`${url}/healthz`)).json();
  expect((await health()).detail).toContain("at once");
  (await once(slow.end(), "response"))[0].resume();
  await expect.poll(health, { interval: 300, timeout: 60_000 }).toEqual({ status: "ok" });
});

test("it forgets the pipelined requests of a connection that was dropped", async () => {
  const { url } = await startServer({ args: ["--rate-limit", "3"] });
  const socket = connect(new URL(url).port, "127.0.0.1");
  const unanswered = `POST /v1/groups/${name}/challenges HTTP/1.1\r\nhost: x\r\ncontent-length: 0\r\n\r\n`;
  socket.write(unanswered.repeat(50), () => socket.destroy());
  await once(socket, "close");
  await sleep(1100);
  const health = async () => (await fetch(`${url}/healthz`)).status;
  await expect.poll(health, { interval: 500, timeout: 20_000 }).toBe(200);
});

/** A request that the server has accepted, and whose body it waits for. */
async function acceptedBy(url) {
  const slow = request(`${url}/v1/groups/${name}/challenges`, {
    method: "POST",
    headers: { expect: "100-continue", connection: "keep-alive" },
  });
  slow.flushHeaders();
  await once(slow, "continue");
  return slow;
}

test("it answers what it has accepted before it stops, and a second server cannot take its port", async () => {
  const { url, client, location, log, stop } = await startServer();
  await client.createGroup({ name });
  const rival = ["serve", "--data", location.data, "--port", new URL(url).port];
  expect(anonattest(rival)).toMatchObject({
    exit: 69,
    stderr: expect.stringContaining("cannot listen"),
  });

  const slow = await acceptedBy(url);
  const exit = stop("SIGINT");
  await expect.poll(log, { timeout: 60_000 }).toContain("stopping");
  const [reply] = await once(slow.end("{}"), "response");
  expect([reply.statusCode, reply.headers.connection]).toEqual([201, "close"]);
  expect(JSON.parse(await text(reply))).toHaveProperty("message");
  expect(await exit).toBe(0);
});

test("under npm, which repeats a signal, only a later one cuts its stop short", async () => {
  const { url, log, stop } = await startServer({ env: { npm_lifecycle_event: "start" } });
  const [first, second] = [await acceptedBy(url), await acceptedBy(url)];
  second.on("error", () => {});
  stop("SIGINT");
  await expect.poll(log, { timeout: 60_000, interval: 5 }).toContain("stopping");
  const exit = stop("SIGTERM");
  expect((await once(first.end("{}"), "response"))[0].statusCode).toBe(404);
  const impatience = setInterval(stop, 200, "SIGINT");
  expect(await exit.finally(() => clearInterval(impatience))).toBe("SIGINT");
});

test("it serves HTTPS, and names a certificate that does not load", async () => {
  const folder = scratchFolder();
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const { certificate, privateKey } = makeCa("localhost");
  writeFileSync(cert, toPem(certificate));
  writeFileSync(key, privateKey.export({ type: "pkcs8", format: "pem" }));
  const { url } = await startServer({ args: ["--tls-cert", cert, "--tls-key", key] });
  const [reply] = await once(
    getSecurely(`${url}/healthz`, { rejectUnauthorized: false }),
    "response",
  );
  expect(new Uint8Array(reply.socket.getPeerCertificate().raw)).toEqual(certificate);
  expect(await text(reply)).toBe('{"status":"ok"}');
  expect(
    anonattest(["serve", "--data", folder, "--tls-cert", key, "--tls-key", key]),
  ).toMatchObject({
    exit: 8,
    stderr: expect.stringContaining("do not load"),
  });
});

test("restore needs the master key, and replaces a live store only after saving it", async () => {
  const { client, location } = await startServer();
  await client.createGroup({ name });
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "monday"), await (await client.getBackup()).text());
  const restore = (args, masterKey) =>
    anonattest(["restore", ...args], {
      cwd,
      env: { ...USER_ENV, ANONATTEST_MASTER_KEY: masterKey },
    });

  for (const [args, masterKey, exit, message] of [
    [["monday", "--data", "new"], undefined, 9, "master key is missing"],
    [["monday", "--data", "new"], "33".repeat(32), 9, "not the one that this backup was made with"],
    [["tuesday", "--data", "new"], undefined, 66, "cannot read tuesday"],
    [
      [join(location.data, "master.key"), "--data", "new"],
      undefined,
      8,
      "is not one of anonattest's",
    ],
    [["monday", "--data", location.data], undefined, 9, "--replace"],
    [["monday", "--data", location.data, "--replace", "monday"], undefined, 64, "exists"],
  ]) {
    expect(restore(args, masterKey)).toMatchObject({
      exit,
      stderr: expect.stringContaining(message),
    });
  }
  expect(existsSync(join(cwd, "new"))).toBe(false);

  await client.createGroup({ name: "later" });
  const { stdout } = restore(["monday", "--data", location.data, "--replace", "saved", "--json"]);
  expect(JSON.parse(stdout).heldGroups).toEqual([name]);
  expect((await client.listGroups()).items).toMatchObject([{ name, status: "held" }]);
  expect(readFileSync(join(cwd, "saved"), "utf8")).toContain('"name":"later"');
  expect(statSync(join(cwd, "saved")).mode & 0o777).toBe(0o600);
});
