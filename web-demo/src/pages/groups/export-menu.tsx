import { FILE_NAMES, type Group } from "@anonattest/api";
import { Download, FileArchive, FileText } from "lucide-react";
import { useBackend } from "../../backend/backend.js";
import { zip } from "../../files/index.js";
import { download } from "../../lib/download.js";
import { fieldsOf, GROUP_FIELDS, labelOf } from "../../lib/group-files.js";
import type { Task } from "../../lib/use-task.js";
import { Menu } from "../../ui/menu.js";

/** The page shows the `task`. */
export function ExportMenu({ group, task }: { group: Group; task: Task }) {
  const { client } = useBackend();
  const { name } = group;

  const exportAll = () =>
    task.run("Exporting the group", async ({ signal }) => {
      const snapshot = await client.getSnapshot({ name }, { signal });
      const files: Record<string, Uint8Array> = {};
      for (const field of GROUP_FIELDS) {
        if (snapshot[field]) files[FILE_NAMES[field]] = snapshot[field];
      }
      const archive = await zip(files);
      signal.throwIfAborted();
      download(`${name}.zip`, archive);
    });

  const exportOne = (file: string) =>
    task.run(`Exporting ${file}`, async ({ signal }) => {
      download(file, await (await client.getFile({ name, file }, { signal })).blob());
    });

  const singles = fieldsOf(group).map((field) => ({
    label: `${labelOf(field)} (${FILE_NAMES[field]})`,
    icon: FileText,
    onSelect: () => exportOne(FILE_NAMES[field]),
  }));
  return (
    <Menu
      icon={Download}
      items={[{ label: "All files, as a zip", icon: FileArchive, onSelect: exportAll }, ...singles]}
    >
      Export
    </Menu>
  );
}
