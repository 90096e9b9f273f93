import { Copy } from "lucide-react";
import { Button } from "./button.js";
import { toast } from "./toast.js";

/** `what` is a noun, such as "group id". Browsers offer no clipboard over plain HTTP. */
export function CopyButton({ text, what }: { text: string; what: string }) {
  if (!navigator.clipboard) return null;
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast(`Copied the ${what}.`),
      // The browser has refused, so the user must do it.
      () => prompt(`Copy the ${what}:`, text),
    );
  return (
    <Button variant="quiet" isCompact icon={Copy} aria-label={`Copy the ${what}`} onClick={copy} />
  );
}

export function abbreviate(hex: string, digits: number): string {
  if (hex.length <= digits + 1) return hex;
  return `${hex.slice(0, digits / 2)}…${hex.slice(-digits / 2)}`;
}

/** An id or the like. With `digits`, only its ends are shown, and all of it is copied. */
export function Hex({ value, what, digits }: { value: string; what: string; digits?: number }) {
  return (
    <span className="copyable">
      <code title={digits ? value : undefined}>{digits ? abbreviate(value, digits) : value}</code>
      <CopyButton text={value} what={what} />
    </span>
  );
}

/** A command, or a secret that is shown once. */
export function CodeBlock({ text, what }: { text: string; what: string }) {
  return (
    <div className="code-block">
      <pre>{text}</pre>
      <CopyButton text={text} what={what} />
    </div>
  );
}
