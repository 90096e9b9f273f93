import { Pause, Play, RotateCcw, StepForward } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { formatCount } from "../../lib/format.js";
import { Badge } from "../../ui/badge.js";
import { Button } from "../../ui/button.js";
import type { View } from "./debugger.js";
import type { State } from "./model.js";
import { statusOf } from "./status.js";
import type { Commands } from "./use-debugger.js";

interface ControlsProps extends State {
  view: View;
  commands: Commands;
  /** Otherwise there are edits still to be loaded, which any command does first. */
  isCurrent: boolean;
}

const keyed = (key: string) => ({ title: key, "aria-keyshortcuts": key });

/** The bar that stays in sight. Its keys work anywhere on the page, also while typing. */
export function Controls({ loaded, snapshot, view, commands, isCurrent }: ControlsProps) {
  const { isRunning } = view;
  const canRun = loaded.canRun || !isCurrent;
  const canStep = !isRunning && canRun && (snapshot.status === "ready" || !isCurrent);
  const runOrPause = isRunning ? commands.stop : commands.run;

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    if (ctrlKey || altKey || metaKey || document.querySelector(".dialog")) return;
    if (key === "F8") (shiftKey ? commands.reset : runOrPause)();
    else if (key === "F10" && !shiftKey) canStep && commands.step();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  const { name, tone, text, instruction } = statusOf(loaded, snapshot, isRunning);
  return (
    <section className="card processor-controls" aria-label="Controls">
      <div className="row">
        <Button
          {...keyed("F8")}
          variant="primary"
          icon={isRunning ? Pause : Play}
          disabled={!canRun}
          onClick={runOrPause}
        >
          {isRunning ? "Pause" : "Run"}
        </Button>
        <Button {...keyed("F10")} icon={StepForward} disabled={!canStep} onClick={commands.step}>
          Step
        </Button>
        <Button {...keyed("Shift+F8")} icon={RotateCcw} onClick={commands.reset}>
          Reset
        </Button>
      </div>
      <p role="status">
        <Badge tone={tone}>{name}</Badge> {text} {instruction && <code>{instruction}</code>}
      </p>
      <strong>{formatCount(snapshot.cycles, "cycle")}</strong>
    </section>
  );
}
