import { memo } from "react";
import { tokensOf } from "./text.js";

/** One line in colour. */
export const Code = memo(({ text }: { text: string }) =>
  tokensOf(text).map((token, index) =>
    token.kind ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a token has no identity but its place
      <span key={index} data-token={token.kind}>
        {token.text}
      </span>
    ) : (
      token.text
    ),
  ),
);

/** A message of the assembler, which quotes the source in backticks. */
export function Quoting({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 1 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: as above
      <code key={index} className="quoted">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
