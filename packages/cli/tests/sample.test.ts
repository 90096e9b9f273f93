import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createClient } from "@anonattest/client";
import { expect, onTestFinished, test } from "vitest";
import { CLI, scratchFolder, USER_ENV } from "../../../tests/support/processes.ts";
import { startSample } from "../../../tests/support/sample.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const ANY_PORT = ["serve", "--sample", "--port", "0"];
const eventually = (read) => expect.poll(read, { timeout: 300_000 });
const contentsOf = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]);

async function verdictsOf(client, query) {
  const { items } = await client.listAttestations(query);
  return [...new Set(items.map(({ group, status }) => `${group} ${status}`))].sort();
}

test("a sample keeps to its own folder, and its fleet outlasts a restart and the operator", async () => {
  const home = scratchFolder();
  const data = join(home, "anonattest-sample");
  const env = {
    ...USER_ENV,
    XDG_DATA_HOME: home,
    ANONATTEST_DATA: join(home, "real"),
    ANONATTEST_DATABASE: "not a URL",
    ANONATTEST_MASTER_KEY: "not a key",
    ANONATTEST_ADMIN_TOKEN: "the operator's token",
  };
  const first = await startSample(process.execPath, [CLI, ...ANY_PORT], { env });
  const { client, url } = first;
  expect(first.output.stdout.split("\n")[0]).toBe(`listening on ${url}`);
  await eventually(() => verdictsOf(client)).toEqual([
    ...["door-locks revoked-pseudonym", "door-locks valid"],
    ...["thermostats revoked-key", "thermostats valid"],
  ]);
  const operators = createClient({ url, token: env.ANONATTEST_ADMIN_TOKEN });
  await expect(operators.getStatus()).rejects.toMatchObject({ status: 401 });
  expect(warmAnonattest(ANY_PORT, { env })).toMatchObject({
    exit: 69,
    stderr: expect.stringContaining("is in use by process"),
  });

  const sigRl = { name: "thermostats", list: "sigRl" };
  await client.lift({ ...sigRl, entry: (await client.listEntries(sigRl)).items[0].id });
  expect(await first.stop("SIGINT")).toBe(0);
  expect([first.output.stderr, readdirSync(home)]).toEqual(["", ["anonattest-sample"]]);
  expect(JSON.stringify(contentsOf(data))).not.toContain(first.token);

  const operate = (...args) => expect(warmAnonattest([...args, "--data", data]).exit).toBe(0);
  operate("group", "rollover", "door-locks");
  operate("group", "disable", "door-locks");
  const second = await startSample(process.execPath, [CLI, ...ANY_PORT], { env });
  expect(second.token).not.toBe(first.token);
  const summary = async () =>
    (await second.client.listGroups()).items.map(({ name, members }) => `${name} ${members}`);
  await eventually(summary).toEqual(["door-locks 6", "door-locks-2 5", "thermostats 10"]);
  await eventually(() => verdictsOf(second.client, { name: "door-locks-2" })).toEqual([
    "door-locks-2 valid",
  ]);
  expect((await second.client.listEntries(sigRl)).total).toBe(0);
  expect([await second.stop("SIGTERM"), second.output.stderr]).toEqual([0, ""]);
});

test("a sample moves to a free port if its own is taken, unless that one was asked for", async () => {
  // If another program has the port, it is just as taken.
  const rival = createServer().listen(8080, "127.0.0.1");
  onTestFinished(() => void rival.close());
  await once(rival, "listening").catch(() => {});
  const args = ["serve", "--sample", "--data", scratchFolder()];
  const { url, stop } = await startSample(process.execPath, [CLI, ...args], { env: USER_ENV });
  const { port } = new URL(url);
  expect(port).not.toBe("8080");
  expect(
    warmAnonattest([...args.slice(0, 2), "--data", scratchFolder(), "--port", port]),
  ).toMatchObject({ exit: 69, stderr: expect.stringContaining("cannot listen") });
  expect(await stop("SIGTERM")).toBe(0);
});

test("a sample refuses a store that is not its own, and any address but loopback", async () => {
  const [real, home, sample] = [scratchFolder(), scratchFolder(), scratchFolder()];
  warmAnonattest(["group", "create", "sensors", "--data", real]);
  function expectRefused(data, why) {
    const env = { ...USER_ENV, XDG_DATA_HOME: home };
    expect(warmAnonattest([...ANY_PORT, "--data", data], { env })).toMatchObject({
      exit: 9,
      stdout: "",
      stderr: expect.stringContaining(why),
    });
  }
  const before = contentsOf(real);
  expectRefused(real, "it holds other files");
  expect(contentsOf(real)).toEqual(before);
  expectRefused(join(home, "anonattest"), "the default store");
  expect(existsSync(join(home, "anonattest"))).toBe(false);

  const args = [CLI, ...ANY_PORT, "--data", sample];
  await (await startSample(process.execPath, args, { env: USER_ENV })).stop("SIGTERM");
  const file = join(sample, "sample.json");
  const { version, ...unversioned } = JSON.parse(readFileSync(file, "utf8"));
  expect(version).toBe(1);
  writeFileSync(file, JSON.stringify({ ...unversioned, version: 2 }));
  const newer = contentsOf(sample);
  expectRefused(sample, "a newer release's");
  expect(contentsOf(sample)).toEqual(newer);

  writeFileSync(file, JSON.stringify(unversioned));
  for (const name of readdirSync(sample)) if (name !== "sample.json") rmSync(join(sample, name));
  cpSync(real, sample, { recursive: true });
  expectRefused(sample, "replaced by another");
  expect(warmAnonattest(["group", "list", "--data", sample]).stdout).not.toContain("thermostats");
  expect(warmAnonattest([...ANY_PORT, "--data", sample, "--host", "127.0.0.2"]).exit).toBe(64);
});
