/** If what had the keyboard's focus has gone by the next frame, the page's heading takes it. */
export function recoverFocus(): void {
  requestAnimationFrame(() => {
    if (document.activeElement !== document.body || document.querySelector(".dialog")) return;
    document.querySelector("h1")?.focus({ preventScroll: true });
  });
}
