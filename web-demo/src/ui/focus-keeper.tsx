import { type ReactNode, useEffect, useRef } from "react";

/** Takes the keyboard's focus when the button inside it that had the focus goes away. */
export function FocusKeeper({ children }: { children: ReactNode }) {
  const keeper = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = keeper.current as HTMLDivElement;
    let last: Element | null = null;
    const remember = () => {
      const focused = document.activeElement;
      last = focused?.closest(".focus-keeper") === box ? focused : null;
    };
    const observer = new MutationObserver(() => {
      const isLost = last?.isConnected === false && document.activeElement === document.body;
      if (isLost) box.focus({ preventScroll: true });
    });
    box.addEventListener("focusin", remember);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      box.removeEventListener("focusin", remember);
      observer.disconnect();
    };
  }, []);
  return (
    <div ref={keeper} className="focus-keeper" tabIndex={-1}>
      {children}
    </div>
  );
}
