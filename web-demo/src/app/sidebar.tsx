import { Menu, Moon, Sun, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { NavLink } from "react-router";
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
  const [isOpen, setOpen] = useState(false);
  const id = useId();
  return (
    <header className="sidebar">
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
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      <div id={id} className="sidebar-body" data-open={isOpen}>
        <nav aria-label="Pages">
          {PAGES.map(({ path, name, icon: Icon }) => (
            <NavLink key={path} to={path} onClick={() => setOpen(false)}>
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
