function show(text: string, isFailure: boolean): void {
  // If its code cannot be fetched, the page shows the result all the same.
  import("./toasts.js").then(
    (toasts) => toasts.show(text, isFailure),
    () => {},
  );
}

/** Says that something has been done. */
export const toast = (text: string) => show(text, false);

/** Only for an error whose dialog has gone: others stay where they happened. It does not fade. */
export const toastFailure = (text: string) => show(text, true);
