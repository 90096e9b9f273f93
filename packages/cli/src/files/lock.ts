/**
 * Keeps a file to one process. Node has no flock, and a lock that expires would admit a second
 * process beside a suspended one. So each contender leaves a claim under its own name, and holds
 * the lock only if it then sees no claim of another process that may be alive.
 */

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.js";
import { showPath } from "../terminal/escaping.js";
import type { FileArgument } from "./argument.js";

const CLAIM = /^(\d+)@(.*)$/;
/** Contenders that see each other both withdraw, and come back at different times. */
const ATTEMPTS = 8;
const LONGEST_PAUSE_MS = 50;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Where process ids mean what they mean here. Containers may share a host's name. */
function thisHost(): string {
  const link = "/proc/self/ns/pid";
  const namespace = existsSync(link) ? `-${statSync(link).ino}` : "";
  return encodeURIComponent(hostname()) + namespace;
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

export interface LockTerms {
  /** Of the lock's folder, which so says who can contend. The default is its owner alone. */
  readonly mode?: number;
  /** For a lock whose being stuck is worse than a second holder: an older claim is void. */
  readonly expirySeconds?: number;
}

export class FileLock {
  /** Beside the file. Whoever holds the lock may keep other files in it. */
  readonly folder: string;
  readonly #host = thisHost();
  readonly #ownClaim = `${process.pid}@${this.#host}`;
  readonly #terms: Required<LockTerms>;

  constructor(path: string, terms: LockTerms = {}) {
    this.folder = `${path}.lock`;
    this.#terms = { mode: 0o700, expirySeconds: Infinity, ...terms };
  }

  pathOf(name: string): string {
    return `${this.folder}${sep}${name}`;
  }

  /** Throws if another process keeps the lock for longer. `guarded` names what it is for. */
  async acquire(guarded: FileArgument, waitSeconds: number): Promise<void> {
    const deadline = performance.now() + 1000 * waitSeconds;
    for (let attempt = 1; ; attempt++) {
      this.#claim();
      const rival = this.#findRival();
      if (!rival) return;
      this.release();
      if (attempt >= ATTEMPTS && performance.now() >= deadline) {
        const hint = `wait for it to end; if it is gone, remove ${showPath(this.folder)}`;
        throw new Failure("unavailable", `${guarded} is in use by process ${rival}`, hint);
      }
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }

  release(): void {
    rmSync(this.pathOf(this.#ownClaim), { force: true });
    try {
      rmdirSync(this.folder);
    } catch {
      // It holds another claim, whose owner removes it.
    }
  }

  #makeFolder(): void {
    const { mode } = this.#terms;
    try {
      mkdirSync(this.folder, { mode });
    } catch (error) {
      if (codeOf(error) === "EEXIST") return;
      throw error;
    }
    try {
      chmodSync(this.folder, mode);
    } catch {
      // It undoes the umask, which a file system without modes does not apply either.
    }
  }

  #hasExpired(claim: string): boolean {
    const made = statSync(this.pathOf(claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Date.now() - made > 1000 * this.#terms.expirySeconds;
  }

  #claim(retries = ATTEMPTS): void {
    try {
      this.#makeFolder();
      writeFileSync(this.pathOf(this.#ownClaim), "");
    } catch (error) {
      // The last holder may have just removed the folder.
      if (codeOf(error) !== "ENOENT" || retries === 0) throw error;
      this.#claim(retries - 1);
    }
  }

  #findRival(): string | undefined {
    for (const name of readdirSync(this.folder)) {
      const [, pid, host] = CLAIM.exec(name) ?? [];
      if (!pid || name === this.#ownClaim) continue;
      const isGone = (host === this.#host && hasEnded(Number(pid))) || this.#hasExpired(name);
      if (!isGone) return name;
      rmSync(this.pathOf(name), { force: true });
    }
    return undefined;
  }
}
