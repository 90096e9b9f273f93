import { Switch } from "@base-ui/react/switch";
import { type ReactNode, useId } from "react";

interface ToggleProps {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Toggle({ label, hint, checked, disabled = false, onChange }: ToggleProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="toggle">
      <Switch.Root
        {...{ id, checked, disabled }}
        nativeButton
        render={<button type="button" />}
        className="switch"
        aria-describedby={hintId}
        onCheckedChange={(next) => onChange(next)}
      >
        <Switch.Thumb className="switch-thumb" />
      </Switch.Root>
      <div>
        <label className="field-label" htmlFor={id}>
          {label}
        </label>
        {hint && (
          <p id={hintId} className="field-hint">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
