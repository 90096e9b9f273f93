/** How far the SDK's report on a file can be trusted. */

import type { FileReport } from "@anonattest/sdk/epid";

/** Then its kind is no guess from its size. */
export const hasHeader = ({ curve }: FileReport) => curve === "bls12-381";

/** Any multiple of 32 bytes is a bare PrivRL of ECC-DAA. */
export const isListBySizeAlone = (report: FileReport) =>
  report.kind === "privRl" && !report.groupId && !hasHeader(report);
