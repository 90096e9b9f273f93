import { openTestAuthority } from "../support.ts";
import { accessSuite } from "./access.ts";
import { attestationSuite } from "./attestation.ts";
import { auditSuite } from "./audit.ts";
import { backupSuite } from "./backup.ts";
import { countsSuite } from "./counts.ts";
import { curvesSuite } from "./curves.ts";
import { enrolmentSuite } from "./enrolment.ts";
import { entriesSuite } from "./entries.ts";
import { groupsSuite } from "./groups.ts";
import { lifeSuite } from "./life.ts";
import { processesSuite } from "./processes.ts";
import { restoreSuite } from "./restore.ts";
import { revocationSuite } from "./revocation.ts";
import { sessionsSuite } from "./sessions.ts";
import { storeSuite } from "./store.ts";

const SUITES = [
  ...[lifeSuite, groupsSuite, enrolmentSuite, revocationSuite, curvesSuite],
  ...[entriesSuite, countsSuite, auditSuite, sessionsSuite],
  ...[attestationSuite, accessSuite, backupSuite, restoreSuite, storeSuite, processesSuite],
];

/** All that must hold on both databases. `newLocation` names an empty store. */
export function authoritySuite(newLocation) {
  const open = async ({ location, ...options } = {}) =>
    openTestAuthority({ ...options, location: location ?? (await newLocation()) });
  for (const suite of SUITES) suite({ open, newLocation });
}
