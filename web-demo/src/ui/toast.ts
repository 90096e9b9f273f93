/** Says that something has been done. Errors stay where they happened, and are never toasts. */
export function toast(text: string): void {
  // If its code cannot be fetched, the page shows the result all the same.
  import("./toasts.js").then(
    ({ show }) => show(text),
    () => {},
  );
}
