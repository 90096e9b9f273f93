import { useEffect, useState } from "react";

/** This also scrolls a long dialog to it. */
export function focusFirstFault(): void {
  document
    .querySelector<HTMLElement>(".dialog .field:has(.field-error) :is(.input, button)")
    ?.focus();
}

/** A form's faults stay hidden until it is submitted. The first of them then takes the focus. */
export function useChecks<Field extends string>(faults: Record<Field, string | undefined>) {
  const [refusals, setRefusals] = useState(0);
  useEffect(() => {
    if (refusals > 0) focusFirstFault();
  }, [refusals]);

  const errors: { [Name in Field]?: string | undefined } = refusals > 0 ? faults : {};
  const ifSound = (submit: () => void) => () => {
    const isSound = !Object.values(faults).some(Boolean);
    setRefusals(isSound ? 0 : refusals + 1);
    if (isSound) submit();
  };
  return { errors, ifSound };
}
