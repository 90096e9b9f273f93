import type { OperationName } from "@anonattest/api";
import { createAccessToken, listAccessTokens, voidAccessToken } from "../administration/access.js";
import { listAudit } from "../administration/audit.js";
import * as reports from "../administration/reports.js";
import { createSession, endSession } from "../administration/sessions.js";
import * as attesting from "../attestation/attesting.js";
import { countAttestations } from "../attestation/counts.js";
import { getJwks, rotateJwtKey } from "../attestation/jwt-keys.js";
import { getAttestation, listAttestations } from "../attestation/log.js";
import type { Handler } from "../context.js";
import { issueKeys } from "../enrolment/bulk.js";
import {
  allowEndorsements,
  listEndorsements,
  removeEndorsement,
} from "../enrolment/endorsements.js";
import { enrol } from "../enrolment/enrolling.js";
import { beginJoin } from "../enrolment/secure-join.js";
import { createTokens, listTokens, voidToken } from "../enrolment/tokens.js";
import * as groups from "../groups/groups.js";
import * as importing from "../groups/importing.js";
import * as published from "../groups/published.js";
import { recoverGroup } from "../groups/recovery.js";
import { listEntries } from "../revocation/entries.js";
import * as lifting from "../revocation/lifting.js";
import * as revoking from "../revocation/revoking.js";

const getOpenApi: Handler<"getOpenApi"> = async ({ version }) =>
  (await import("./openapi.js")).openApiJson(version);

export const HANDLERS: { readonly [Name in OperationName]: Handler<Name> } = {
  ...groups,
  ...published,
  ...importing,
  recoverGroup,
  createTokens,
  listTokens,
  voidToken,
  allowEndorsements,
  listEndorsements,
  removeEndorsement,
  issueKeys,
  beginJoin,
  enrol,
  ...revoking,
  ...lifting,
  listEntries,
  ...attesting,
  listAttestations,
  countAttestations,
  getAttestation,
  getJwks,
  rotateJwtKey,
  createAccessToken,
  listAccessTokens,
  voidAccessToken,
  createSession,
  endSession,
  listAudit,
  ...reports,
  getOpenApi,
};
