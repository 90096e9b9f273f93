// Needs Linux, where a process can mount a small file system that only it sees.

import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startServer } from "../../../tests/support/authority.ts";
import { CLI, scratchFolder, spawn } from "../../../tests/support/processes.ts";
import { bulkDevices, refusal } from "./support/devices.ts";

const name = "sensors";

test("a full disk gives a clear error, and harms nothing", async () => {
  const data = scratchFolder();
  const mount = 'mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@"';
  const { client, pid } = await startServer({
    location: { data },
    prefix: ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, data],
  });
  const beside = (...args) =>
    spawn("nsenter", [
      ...["--target", String(pid), "--user", "--mount", "--preserve-credentials"],
      ...[process.execPath, CLI, ...args],
    ]);
  await client.createGroup({ name });
  const [honest, early, late] = await bulkDevices(client, name, 3);
  await client.revokeKey({ name, key: early.key });
  const answer = await honest.answer(await client.createChallenge({ name }));
  const before = await client.getSnapshot({ name });

  const disk = join(`/proc/${pid}/root`, data);
  expect(() => writeFileSync(join(disk, "filler"), Buffer.alloc(5 << 20))).toThrow(/ENOSPC/);
  const files = readdirSync(disk);
  for (const call of [
    () => client.revokeKey({ name, key: late.key }),
    () => client.createChallenge({ name }),
    () => client.attest(answer),
  ]) {
    expect(await refusal(call())).toMatchObject({
      status: 507,
      message: expect.stringContaining("disk is full"),
    });
  }
  expect(await client.getSnapshot({ name })).toEqual(before);
  for (const args of [
    ["revoke", "group", name, "--data", data],
    ["backup", "--out", join(data, "backup"), "--data", data],
    ["group", "create", name, "--data", join(data, "new")],
  ]) {
    expect(beside(...args), args.join(" ")).toMatchObject({
      exit: 73,
      stderr: expect.stringMatching(/^error: .*(disk is full|no space left).*\nhint: /),
    });
  }
  expect(readdirSync(disk).filter((file) => !files.includes(file))).toEqual(["new"]);

  rmSync(join(disk, "filler"));
  expect(await client.getSnapshot({ name })).toEqual(before);
  expect((await client.attest(answer)).status).toBe("valid");
  expect((await client.revokeKey({ name, key: late.key })).version).toBe(2);
  expect(beside("group", "create", name, "--data", join(data, "new")).exit).toBe(0);
});
