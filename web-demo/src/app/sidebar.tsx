import { Menu, Moon, Sun, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { NavLink, useLocation } from "react-router";
import { chooseTheme, useTheme } from "../lib/theme.js";
import { Button } from "../ui/button.js";
import { Brand } from "./brand.js";
import { PAGES } from "./pages.js";

export interface SidebarProps {
  who: string;
  where: string;
  /** The button that signs out, or the like. */
  exit: ReactNode;
}

function ThemeButton() {
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <Button
      variant="quiet"
      isCompact
      icon={other === "dark" ? Moon : Sun}
      aria-label={`Use the ${other} theme`}
      onClick={() => chooseTheme(other)}
    />
  );
}

/** On a narrow screen it is a bar, whose button shows the rest. */
export function Sidebar({ who, where, exit, onSkip }: SidebarProps & { onSkip(): void }) {
  const { pathname } = useLocation();
  // It is open only at the address where it was opened.
  const [openAt, setOpenAt] = useState<string>();
  const isOpen = openAt === pathname;
  const toggle = useRef<HTMLButtonElement>(null);
  const id = useId();

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !isOpen) return;
    setOpenAt(undefined);
    toggle.current?.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the controls inside
    <header className="sidebar" onKeyDown={closeOnEscape}>
      <button type="button" className="button skip" onClick={onSkip}>
        Skip to the page
      </button>
      <div className="sidebar-top">
        <Brand />
        <Button
          variant="quiet"
          icon={isOpen ? X : Menu}
          aria-label="Menu"
          aria-expanded={isOpen}
          aria-controls={id}
          ref={toggle}
          onClick={() => setOpenAt(isOpen ? undefined : pathname)}
        />
      </div>
      <div id={id} className="sidebar-body" data-open={isOpen}>
        <nav aria-label="Pages">
          {PAGES.map(({ path, name, icon: Icon }) => (
            <NavLink key={path} to={path} onClick={() => setOpenAt(undefined)}>
              <Icon /> {name}
            </NavLink>
          ))}
        </nav>
        <div className="sidebar-foot">
          <div>
            <strong>{who}</strong>
            <p className="muted small">{where}</p>
          </div>
          <div className="row spread">
            <span>{exit}</span>
            <ThemeButton />
          </div>
        </div>
      </div>
    </header>
  );
}
