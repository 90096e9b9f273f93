import { FILE_NAMES, type Group, type ListKind } from "@anonattest/api";
import { useBackend } from "../../../backend/backend.js";
import { download } from "../../../lib/download.js";
import { useTask } from "../../../lib/use-task.js";
import { LISTS } from "../../../lib/vocabulary.js";

/** Whether a CA's signature vouches for the list's file. */
export function signingOf({ scheme, imported, caFingerprint }: Group, list: ListKind) {
  if (list === "verifierRl" && (scheme === "epid" || imported)) {
    const note = `No CA signs ${imported ? "an imported group’s" : "EPID’s"} VerifierRL`;
    return { value: "Unsigned", note };
  }
  if (!caFingerprint) return { value: "Unchecked", note: "The group came without a CA" };
  return { value: "Signed", note: imported ? "By its issuer’s CA" : "By this authority’s CA" };
}

export function useDownloads(group: Group, list: ListKind) {
  const { client } = useBackend();
  const task = useTask();
  const itemOf = (what: string, file: string) => ({
    label: `${what} (${file})`,
    onSelect: () =>
      task.run(`Fetching ${file}`, async ({ signal }) => {
        const reply = await client.getFile({ name: group.name, file }, { signal });
        download(file, await reply.blob());
      }),
  });
  const items = [
    itemOf(`This ${LISTS[list].name}`, FILE_NAMES[list]),
    itemOf("The group’s key", FILE_NAMES.publicKey),
    group.caFingerprint !== undefined && itemOf("The CA’s certificate", FILE_NAMES.ca),
  ];
  return { items, task };
}
