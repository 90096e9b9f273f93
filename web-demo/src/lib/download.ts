/** Long enough for any browser to have begun the download. */
const URL_LIFETIME_MILLISECONDS = 60_000;

export function download(fileName: string, contents: Blob | Uint8Array | string): void {
  const blob =
    contents instanceof Blob
      ? contents
      : new Blob([contents as BlobPart], { type: "application/octet-stream" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MILLISECONDS);
}
