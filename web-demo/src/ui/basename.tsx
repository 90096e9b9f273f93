import { writeBasename } from "../lib/basename.js";

export function Basename({ bytes }: { bytes: Uint8Array }) {
  const { form, text } = writeBasename(bytes);
  return (
    <span>
      <code>{text}</code>
      {form === "hex" && <span className="muted"> (in hex)</span>}
    </span>
  );
}
