import { AnonattestError } from "@anonattest/sdk/epid";

/** 0 to 5 are those of Intel's verifysig. From 64 up they follow sysexits.h. */
export const EXIT_CODES = {
  valid: 0,
  invalid: 1,
  "revoked-group": 2,
  "revoked-key": 3,
  "revoked-signature": 4,
  "revoked-pseudonym": 5,
  "list-mismatch": 6,
  untrusted: 7,
  malformed: 8,
  refused: 9,
  unlinked: 10,
  usage: 64,
  unreadable: 66,
  unavailable: 69,
  internal: 70,
  unwritable: 73,
  /** What a shell reports of a program that Ctrl-C ended. */
  interrupted: 130,
  /** What a shell reports of a program that SIGPIPE ended. */
  unfinished: 141,
} as const;

/** Ends the command with a cause, a hint and an exit code. */
export class Failure extends Error {
  readonly code: keyof typeof EXIT_CODES;
  readonly hint: string;

  constructor(code: keyof typeof EXIT_CODES, message: string, hint: string) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/** For a flag that the group's scheme does not have. */
export function inapplicable(flag: string, reason: string, hint: string): Failure {
  return new Failure("usage", `${flag} does not apply: ${reason}`, hint);
}

/** Prints the error, and returns the exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof Failure || error instanceof AnonattestError) {
    process.stderr.write(`error: ${error.message}\nhint: ${error.hint}\n`);
    return EXIT_CODES[error.code];
  }
  const detail = error instanceof Error ? error.stack : String(error);
  process.stderr.write(`error: ${detail}\nhint: this is a fault in anonattest: please report it\n`);
  return EXIT_CODES.internal;
}

/** "no such file or directory", from an error of node:fs. Any other error is thrown again. */
export function systemCause(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return message.match(/^E[A-Z]+: ([^,]+)/)?.[1] ?? code;
}
