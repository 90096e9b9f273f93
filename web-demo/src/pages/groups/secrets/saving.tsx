import { toCsv } from "@anonattest/csv";
import { Copy, Download } from "lucide-react";
import { zip } from "../../../files/index.js";
import { download } from "../../../lib/download.js";
import { formatNumber } from "../../../lib/format.js";
import { Problem } from "../../../lib/problem.js";
import { useTask } from "../../../lib/use-task.js";
import { Button } from "../../../ui/button.js";
import { ErrorNotice } from "../../../ui/notice.js";
import { toast } from "../../../ui/toast.js";
import type { PendingKeys, PendingTokens, Token } from "./pending.js";

const NUMBER_DIGITS = 6;
const MOST_TOKENS_SHOWN = 5;

type Named<Batch> = Batch & { groupName: string };

export function SaveKeys({ batch, groupName, firstNumber }: Named<PendingKeys>) {
  const task = useTask();
  const numberOf = (index: number) => String(firstNumber + index).padStart(NUMBER_DIGITS, "0");
  const fileOf = (index: number) => `${groupName}-${numberOf(index)}.key`;
  const last = batch.items.length - 1;

  async function save(keys: Uint8Array[]): Promise<void> {
    const files = Object.fromEntries(keys.map((key, index) => [fileOf(index), key]));
    download(`${groupName}-keys-${numberOf(0)}.zip`, await zip(files, { areSecret: true }));
  }

  return (
    <>
      <p>
        The zip holds <code>{fileOf(0)}</code>
        {last > 0 && " to "}
        {last > 0 && <code>{fileOf(last)}</code>}. It is not encrypted: put one key on each device,
        and then delete it.
      </p>
      <div className="row">
        <Button
          autoFocus
          variant="primary"
          icon={Download}
          isBusy={task.progress !== undefined}
          onClick={() => task.run("Packing", () => batch.saveWith(save))}
        >
          Download the zip
        </Button>
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}

const linesOf = (tokens: Token[]) => tokens.map(({ token }) => token).join("\n");

async function copy(tokens: Token[]): Promise<void> {
  await navigator.clipboard.writeText(linesOf(tokens)).catch(() => {
    throw new Problem("the browser refused the clipboard", "download a file instead");
  });
  toast(`Copied the token${tokens.length > 1 ? "s" : ""}.`);
}

function csvOf(tokens: Token[], groupName: string): Blob {
  const rows = tokens.map((one) => [one.token, one.id, groupName, one.label, one.expiresAt]);
  return toCsv(["token", "id", "group", "label", "expires"], rows);
}

export function SaveTokens({ batch, groupName }: Named<PendingTokens>) {
  const task = useTask();
  const hidden = batch.items.length - MOST_TOKENS_SHOWN;
  const stem = `${groupName}-token${batch.items.length > 1 ? "s" : ""}`;
  const by = (save: (tokens: Token[]) => unknown) => () =>
    task.run("Saving", () => batch.saveWith(save));
  return (
    <>
      <div className="code-block">
        <pre>
          {linesOf(batch.items.slice(0, MOST_TOKENS_SHOWN))}
          {hidden > 0 && <span className="muted">{`\nand ${formatNumber(hidden)} more`}</span>}
        </pre>
      </div>
      <div className="row">
        <Button
          autoFocus
          variant="primary"
          icon={Download}
          onClick={by((tokens) => download(`${stem}.txt`, `${linesOf(tokens)}\n`))}
        >
          Download text
        </Button>
        <Button
          icon={Download}
          onClick={by((tokens) => download(`${stem}.csv`, csvOf(tokens, groupName)))}
        >
          Download CSV
        </Button>
        {navigator.clipboard && (
          <Button icon={Copy} onClick={by(copy)}>
            Copy
          </Button>
        )}
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}
