import { getEventListeners } from "node:events";
import { readFileSync } from "node:fs";
import {
  createRevocationList,
  createVerifier,
  createVerifierPool,
  LIMITS,
} from "@anonattest/sdk/epid";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { blsPath, CURVES, on } from "../../../tests/support/curves.ts";
import { spawn } from "../../../tests/support/processes.ts";
import {
  ca,
  casesOf,
  group,
  key,
  MANIFESTS,
  message,
  vector,
  vectorPath,
} from "../../../tests/support/vectors.ts";

const threads = process.getBuiltinModule("node:worker_threads");
const SIGNATURE = "sigs/sha256-plain-random-base.bin";
const signature = vector(SIGNATURE);
const good = { signature, message };

afterEach(() => vi.restoreAllMocks());

async function startPool(options) {
  const pool = await createVerifierPool({ group, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

/** A PrivRL that revokes the signer of `signature`, and the empty one before it. */
async function privRls() {
  const list = await createRevocationList({ kind: "privRl", group });
  const before = list.toBytes();
  list.add({ key });
  return { before, revoking: list.toBytes() };
}

/** Every third item is forged, so that a verdict in the wrong place shows. */
const mixedItems = (length) =>
  Array.from({ length }, (_, i) => (i % 3 ? good : { signature, message: `forged ${i}` }));
const statusesOfMixed = (length) => Array.from({ length }, (_, i) => (i % 3 ? "valid" : "invalid"));
const statuses = (verdicts) => verdicts.map(({ status }) => status);
const verifyAtOnce = (pool, items, options) =>
  items.map((item) => pool.verify(item.signature, item.message, options));

describe.each([0, 2])("a pool with %i workers", (workers) => {
  test.each(CURVES)("agrees with a verifier on %s, in verdicts and in errors", async (curve) => {
    const manifest = on(curve, MANIFESTS[0], blsPath("epid", "manifest.json"));
    const outcome = (promise) => promise.catch((error) => ({ ...error, message: error.message }));
    const oneOfEachStatus = new Map(casesOf(manifest).map((one) => [one.status, one.paths]));
    expect(oneOfEachStatus.size).toBe(9);
    for (const paths of oneOfEachStatus.values()) {
      const files = Object.entries(paths).map(([name, path]) => [name, readFileSync(path)]);
      const { sig, msg, ...options } = Object.fromEntries(files);
      const verify = (verifier) => verifier.verify(sig, msg);
      expect(await outcome(startPool({ ...options, workers }).then(verify))).toEqual(
        await outcome(createVerifier(options).then(verify)),
      );
    }
  });

  test("copies its inputs at the call", async () => {
    const options = { group: group.slice(), workers };
    const starting = startPool(options);
    options.group.fill(0);
    const pool = await starting;
    expect(pool.workers).toBe(workers);
    const copy = signature.slice();
    const verdicts = verifyAtOnce(pool, Array(20).fill({ signature: copy, message }));
    copy.fill(0);
    expect(statuses(await Promise.all(verdicts))).toEqual(Array(20).fill("valid"));
  });

  test("refuses a call beyond maxQueue, and takes calls again afterwards", async () => {
    const pool = await startPool({ workers, maxQueue: 3 });
    const accepted = verifyAtOnce(pool, mixedItems(pool.maxQueue));
    await expect(pool.verify(signature, message)).rejects.toMatchObject({
      code: "refused",
      reason: "queue-full",
    });
    expect(statuses(await Promise.all(accepted))).toEqual(statusesOfMixed(3));
    expect((await pool.verify(signature, message)).status).toBe("valid");
  });

  test("verifyMany keeps the order and reports progress, even when batches share one place", async () => {
    const pool = await startPool({ workers, maxQueue: 1 });
    const progress = [];
    const batches = await Promise.all([
      pool.verifyMany(mixedItems(30), { onProgress: (step) => progress.push(step) }),
      pool.verifyMany(new Set(mixedItems(2))),
      pool.verifyMany([]),
    ]);
    expect(batches.map(statuses)).toEqual([30, 2, 0].map(statusesOfMixed));
    expect(progress).toEqual(Array.from({ length: 30 }, (_, i) => ({ done: i + 1, total: 30 })));
  });

  test("batches leave room for single calls", async () => {
    const pool = await startPool({ workers, maxQueue: 8 });
    const batches = Promise.all([1, 2].map(() => pool.verifyMany(mixedItems(60))));
    for (let i = 0; i < 5; i++) {
      expect(statuses(await Promise.all(verifyAtOnce(pool, Array(4).fill(good))))).toEqual(
        Array(4).fill("valid"),
      );
    }
    expect((await batches).map(statuses)).toEqual([60, 60].map(statusesOfMixed));
  });

  test("verifyMany does not ignore an item's basename", async () => {
    const pool = await startPool({ workers });
    await expect(pool.verifyMany([{ ...good, basename: "shop" }])).rejects.toThrow(/own basename/);
    expect(statuses(await pool.verifyMany([{ ...good, id: 7 }]))).toEqual(["valid"]);
  });

  test("tells its group and the versions of its lists", async () => {
    const pool = await startPool({ workers });
    await pool.update({ privRl: (await privRls()).revoking });
    expect(pool.groupId).toBe(Buffer.from(group.subarray(4, 20)).toString("hex"));
    expect(pool.listVersions).toEqual((await pool.verify(signature, message)).checkedLists);
    expect(pool.listVersions).toHaveProperty("privRl");
  });

  test("verifyMany reads only a little ahead", async () => {
    const pool = await startPool({ workers });
    let done = 0;
    let furthestAhead = 0;
    async function* source() {
      for (const [i, item] of mixedItems(200).entries()) {
        furthestAhead = Math.max(furthestAhead, i - done);
        yield item;
      }
    }
    const verdicts = await pool.verifyMany(source(), { onProgress: () => done++ });
    expect(statuses(verdicts)).toEqual(statusesOfMixed(200));
    expect(furthestAhead).toBeLessThanOrEqual(32);
  });

  test("verifyMany passes on a failure, and closes its source", async () => {
    const pool = await startPool({ workers });
    const failure = new Error("on purpose");
    const fail = () => {
      throw failure;
    };
    const closed = vi.fn();
    function* endless(next) {
      try {
        for (;;) yield next();
      } finally {
        closed();
      }
    }
    await expect(pool.verifyMany(endless(fail))).rejects.toBe(failure);
    await expect(pool.verifyMany(endless(() => null))).rejects.toThrow(/signature must be/);
    const goodItems = endless(() => good);
    await expect(pool.verifyMany(goodItems, { onProgress: fail })).rejects.toBe(failure);
    await vi.waitFor(() => expect(closed).toHaveBeenCalledTimes(3));
  });

  test("an abort rejects the calls of its signal, frees their places, and spares others", async () => {
    const pool = await startPool({ workers, maxQueue: 41 });
    const controller = new AbortController();
    const { signal } = controller;
    const aborted = verifyAtOnce(pool, mixedItems(40), { signal });
    const spared = pool.verify(signature, message);
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    controller.abort("enough");
    const later = verifyAtOnce(pool, mixedItems(40));
    expect(await Promise.allSettled(aborted)).toEqual(
      Array(40).fill({ status: "rejected", reason: "enough" }),
    );
    expect(getEventListeners(signal, "abort")).toEqual([]);
    await expect(pool.verify(signature, message, { signal })).rejects.toBe("enough");
    expect((await spared).status).toBe("valid");
    expect(statuses(await Promise.all(later))).toEqual(statusesOfMixed(40));
  });

  test("an abort ends verifyMany while its source hangs", async () => {
    const pool = await startPool({ workers });
    const controller = new AbortController();
    async function* hanging() {
      yield good;
      await new Promise(() => {});
    }
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(pool.verifyMany(hanging(), options)).rejects.toMatchObject({ name: "AbortError" });
  });

  test("lets timers run during an endless batch", async () => {
    const pool = await startPool({ workers });
    function* endless() {
      for (;;) yield good;
    }
    await expect(
      pool.verifyMany(endless(), { signal: AbortSignal.timeout(50) }),
    ).rejects.toMatchObject({ name: "TimeoutError" });
  });

  test("an update reaches every worker, and no older verdict comes after it", async () => {
    const { before, revoking } = await privRls();
    const pool = await startPool({ workers, privRl: before });
    let isUpdated = false;
    const afterUpdate = [];
    const record = (verdict) => isUpdated && afterUpdate.push(verdict.status);
    const earlier = verifyAtOnce(pool, Array(30).fill(good)).map((call) => call.then(record));
    const updating = pool.update({ privRl: revoking, sigRl: undefined });
    revoking.fill(0);
    await updating;
    isUpdated = true;
    await Promise.all(earlier);
    (await pool.verifyMany(Array(30).fill(good))).forEach(record);
    expect(new Set(afterUpdate)).toEqual(new Set(["revoked-key"]));
  });

  test("a refused update changes nothing", async () => {
    const { before, revoking } = await privRls();
    const pool = await startPool({ workers, privRl: revoking });
    await expect(
      pool.update({ groupRl: vector("grouprl-sha256.bin"), privRl: before }),
    ).rejects.toMatchObject({ reason: "list-older", input: "privRl" });
    for (const verdict of await pool.verifyMany(Array(20).fill(good))) {
      expect([verdict.status, verdict.checkedLists]).toEqual(["revoked-key", { privRl: 1 }]);
    }
  });

  test("close answers what was accepted, and refuses the rest", async () => {
    const pool = await startPool({ workers });
    const accepted = verifyAtOnce(pool, mixedItems(30));
    const closing = pool.close();
    for (const call of [pool.verify(signature, message), pool.verifyMany([]), pool.update({})]) {
      await expect(call).rejects.toMatchObject({ reason: "pool-closed" });
    }
    await closing;
    expect(statuses(await Promise.all(accepted))).toEqual(statusesOfMixed(30));
  });
});

describe("arguments", () => {
  test.each([
    [{ workers: -1 }, /workers must be a whole number from 0/],
    [{ workers: "2" }, /workers must be/],
    [{ maxQueue: 0 }, /maxQueue must be a whole number from 1/],
    [{ sigRL: 0 }, /createVerifierPool has no option "sigRL"/],
    [{ sigRl: null }, /sigRl must be a Uint8Array/],
  ])("refuses the options %o", async (options, error) => {
    await expect(startPool(options)).rejects.toThrow(error);
  });

  test("refuses wrong arguments of its methods", async () => {
    const pool = await startPool({ workers: 0 });
    const signal = new AbortController();
    await expect(pool.verify("text", message)).rejects.toThrow(/signature must be/);
    await expect(pool.verify(signature, message, { signal })).rejects.toThrow(/AbortSignal/);
    await expect(pool.verifyMany(good)).rejects.toThrow(/iterable/);
    await expect(pool.verifyMany([], { onProgress: 1 })).rejects.toThrow(/must be a function/);
    await expect(pool.update({ group })).rejects.toThrow(/no option "group"/);
  });

  test("keeps inherited options, as a verifier does", async () => {
    const options = Object.assign(Object.create({ ca }), { group, workers: 1 });
    const pool = await createVerifierPool(options);
    onTestFinished(() => pool.close());
    expect((await pool.verify(signature, message)).authenticated).toBe(true);
  });

  test("gives a verdict on an input beyond the limits", async () => {
    const pool = await startPool({ workers: 1 });
    const huge = new Uint8Array(LIMITS.signature + 1);
    expect((await pool.verify(huge, message)).reason).toBe("too-large");
  });
});

describe("workers that die", () => {
  /** Records each new worker. `sabotage(request)` runs in it before the pool's own code does. */
  function watchWorkers(sabotage = "() => {}") {
    const started = [];
    const hook = `require("node:worker_threads").parentPort
      .on("message", (requests) => requests.forEach(${sabotage}));`;
    const { Worker } = threads;
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
    const spy = vi.spyOn(threads, "Worker").mockImplementation(function (source, options) {
      started.push(new Worker(hook + source, options));
      return started.at(-1);
    });
    return { started, spy };
  }

  test("lose no verification, and are replaced by ones with the latest lists", async () => {
    const { before, revoking } = await privRls();
    const { started } = watchWorkers();
    const pool = await startPool({ workers: 2, privRl: before });
    await pool.update({ privRl: revoking });
    await pool.update({ privRl: undefined });
    const onProgress = ({ done }) => done === 5 && started.map((worker) => worker.terminate());
    const verdicts = await pool.verifyMany(Array(100).fill(good), { onProgress });
    expect(statuses(verdicts)).toEqual(Array(100).fill("revoked-key"));
    expect([started.length, pool.workers]).toEqual([4, 2]);
  });

  test("an update reaches a replacement that is still starting", async () => {
    const { started } = watchWorkers();
    const pool = await startPool({ workers: 1 });
    const { revoking } = await privRls();
    await started[0].terminate();
    const waiting = pool.verify(signature, message);
    expect(started).toHaveLength(2);
    await pool.update({ privRl: revoking });
    expect((await waiting).status).toBe("revoked-key");
  });

  test("a replacement that dies as it starts is tried again", async () => {
    const { started } = watchWorkers();
    const pool = await startPool({ workers: 1 });
    await started[0].terminate();
    const waiting = pool.verify(signature, message);
    await started[1].terminate();
    expect((await waiting).status).toBe("valid");
    expect([started.length, pool.workers]).toEqual([3, 1]);
  });

  test("one that cannot apply an update never answers again", async () => {
    const { started } = watchWorkers("({ update }) => update?.privRl.fill(9)");
    const pool = await startPool({ workers: 1 });
    await pool.update({ privRl: (await privRls()).revoking });
    expect((await pool.verify(signature, message)).status).toBe("revoked-key");
    expect(started).toHaveLength(2);
  });

  // The first four tasks travel alone, and later ones in batches.
  test.each([0, 1, 5, 7, 10])(
    "a verification at position %i that kills two is given up, and its neighbours are not",
    async (position) => {
      const { started } = watchWorkers("({ message }) => message?.length === 1 && process.exit(7)");
      const pool = await startPool({ workers: 1 });
      const items = Array(20).fill(good).with(position, { signature, message: "!" });
      const outcomes = await Promise.allSettled(verifyAtOnce(pool, items));
      expect(outcomes.splice(position, 1)[0].reason).toMatchObject({
        reason: "worker-failed",
        cause: { message: "the worker exited with code 7" },
      });
      expect(outcomes.map(({ value }) => value?.status)).toEqual(Array(19).fill("valid"));
      expect(started.filter(({ threadId }) => threadId === -1)).toHaveLength(2);
    },
  );

  test("the calling thread takes over if none can start", async () => {
    const { started } = watchWorkers("() => process.exit()");
    const pool = await startPool({ workers: 2 });
    expect(statuses(await pool.verifyMany(mixedItems(9)))).toEqual(statusesOfMixed(9));
    expect([started.length, pool.workers]).toEqual([2, 0]);
  });

  test("or if no replacement can, and it has the latest lists", async () => {
    const { started, spy } = watchWorkers();
    const pool = await startPool({ workers: 1 });
    await pool.update({ privRl: (await privRls()).revoking });
    // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
    spy.mockImplementation(function () {
      throw new Error("out of threads");
    });
    await started[0].terminate();
    expect((await pool.verify(signature, message)).status).toBe("revoked-key");
    expect(pool.workers).toBe(0);
  });

  test("close stops them all, also one that is starting", async () => {
    const { started } = watchWorkers();
    const pool = await startPool({ workers: 2 });
    await started[0].terminate();
    const verdict = pool.verify(signature, message);
    await pool.close();
    expect((await verdict).status).toBe("valid");
    expect(started.map(({ threadId }) => threadId)).toEqual([-1, -1, -1]);
  });
});

describe("in a process of its own", () => {
  function run(flags, body) {
    const script = `
      import { readFileSync } from "node:fs";
      import { createVerifierPool } from "anonattest/epid";
      const [group, signature, message] = process.argv.slice(1).map((path) => readFileSync(path));
      ${body}`;
    const files = ["sha256/group.bin", SIGNATURE, "msg/text.bin"].map(vectorPath);
    const args = [...flags, "--input-type=module", "--eval", script, ...files];
    return spawn(process.execPath, args, { cwd: ROOT, timeout: 120_000 });
  }

  const VERIFY = `
    const pool = await createVerifierPool({ group, workers: 2 });
    console.log(pool.workers, (await pool.verify(signature, message)).status);`;

  test("a pool holds the process while it works, and not when idle", () => {
    expect(run([], VERIFY)).toEqual({ exit: 0, stdout: "2 valid\n", stderr: "" });
  });

  test("under Node's permission model, it has workers only if they are allowed", () => {
    const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
    const flags = [isStable ? "--permission" : "--experimental-permission", "--allow-fs-read=*"];
    expect(run(flags, VERIFY)).toMatchObject({ exit: 0, stdout: "0 valid\n" });
    expect(run([...flags, "--allow-worker"], VERIFY)).toMatchObject({ stdout: "2 valid\n" });
  });

  test("the workers of a pool that was dropped are stopped", () => {
    const body = `
      const collecting = setInterval(gc, 10);
      process.on("worker", (worker) => worker.on("exit", () => clearInterval(collecting)));
      createVerifierPool({ group, workers: 1 })
        .then((pool) => pool.verify(signature, message))
        .then(({ status }) => console.log(status));`;
    expect(run(["--expose-gc"], body)).toEqual({ exit: 0, stdout: "valid\n", stderr: "" });
  });
});
