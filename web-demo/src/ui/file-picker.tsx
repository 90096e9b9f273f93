import type { ComponentProps } from "react";

type FilePickerProps = ComponentProps<"input"> & { onPick(files: [File, ...File[]]): void };

/** The browser's own dialog. A button opens it with `ref.current.click()`. */
export function FilePicker({ onPick, ...input }: FilePickerProps) {
  return (
    <input
      {...input}
      type="file"
      hidden
      onChange={({ target }) => {
        const [first, ...rest] = target.files ?? [];
        if (first) onPick([first, ...rest]);
        // Otherwise the same file could not be chosen again after a change on disk.
        target.value = "";
      }}
    />
  );
}
