import { Menu as Base } from "@base-ui/react/menu";
import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { Button, type ButtonProps } from "./button.js";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  isDangerous?: boolean;
  onSelect(): void;
}

/** A button that opens a list of actions. An item that is `false` is left out. */
export function Menu({ items, ...button }: ButtonProps & { items: readonly (MenuItem | false)[] }) {
  const [isOpen, setOpen] = useState(false);

  /** In place of the library's focus guards, which are hidden from screen readers yet focusable. */
  function closeOnTab(event: KeyboardEvent): void {
    if (event.key !== "Tab") return;
    event.preventDefault();
    setOpen(false);
  }

  return (
    <Base.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <Base.Trigger render={<Button {...button} />} />
      <Base.Portal>
        <Base.Positioner sideOffset={4} align="end">
          <Base.Popup className="menu" onKeyDown={closeOnTab}>
            {items
              .filter((item) => item !== false)
              .map(({ label, icon: Icon, isDangerous, onSelect }) => (
                <Base.Item
                  key={label}
                  className="menu-item"
                  data-tone={isDangerous ? "danger" : undefined}
                  onClick={onSelect}
                >
                  {Icon && <Icon />}
                  {label}
                </Base.Item>
              ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
