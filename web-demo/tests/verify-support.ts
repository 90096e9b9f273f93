import { BLANK, placing } from "../src/pages/verify/inputs.ts";

/** The form, with a file of these bytes or this text in each field. */
export function inputsOf(files, rest = {}) {
  const placed = Object.entries(files).map(([slot, bytes]) =>
    placing(slot, new File([bytes], slot)),
  );
  return Object.assign({ ...BLANK }, ...placed, rest);
}

/** The first line of the command line's `verify` or `link`. */
export function statusOf({ failure, verdicts, linked }) {
  const fault = failure ?? verdicts.find(({ status }) => status !== "valid");
  if (fault) return fault.status;
  if (linked === undefined) return "valid";
  return linked ? "linked" : "unlinked";
}
