import type { Command } from "commander";
import { addHeading, type CommandHeading } from "../../arguments/command.js";
import { addOperatorCommand, type OperatorCommand } from "../../operator/definition.js";
import { access, accessCreate, accessList, accessVoid } from "./access.js";
import { backup } from "./backup.js";
import {
  endorsement,
  endorsementAllow,
  endorsementList,
  endorsementRemove,
} from "./endorsement.js";
import {
  group,
  groupCreate,
  groupDisable,
  groupEnable,
  groupList,
  groupRollover,
  groupShow,
} from "./group.js";
import { groupExport } from "./group-export.js";
import { groupImport, groupRemove, groupUpdate } from "./group-import.js";
import { jwtKey, jwtKeyRotate } from "./jwt-key.js";
import { addLiftKey, lift, liftGroup, liftPseudonym, liftSignature, prune } from "./lift.js";
import { attestations, attestationsList, attestationsShow, audit } from "./logs.js";
import { memberAdmit } from "./member-admit.js";
import { member, memberIssue } from "./member-issue.js";
import { recover } from "./recover.js";
import { revocations } from "./revocations.js";
import {
  revoke,
  revokeGroup,
  revokeKey,
  revokePseudonym,
  revokeRequest,
  revokeSignature,
} from "./revoke.js";
import { status } from "./status.js";
import { token, tokenCreate, tokenList, tokenVoid } from "./token.js";

export const ADMINISTRATION_HEADING = "Run an authority:";

export function addOperatorCommands(program: Command): void {
  const addAll = (parent: Command, commands: OperatorCommand<never>[]) => {
    for (const command of commands) addOperatorCommand(parent, command);
    return parent;
  };
  const addUnder = (heading: CommandHeading, commands: OperatorCommand<never>[]) =>
    addAll(addHeading(program, heading), commands);

  program.commandsGroup("Groups and members:");
  addUnder(group, [
    groupCreate,
    groupList,
    groupShow,
    groupExport,
    groupImport,
    groupUpdate,
    groupRemove,
    groupRollover,
    groupDisable,
    groupEnable,
  ]);
  addUnder(member, [memberIssue, memberAdmit]);
  addUnder(token, [tokenCreate, tokenList, tokenVoid]);
  addUnder(endorsement, [endorsementAllow, endorsementList, endorsementRemove]);

  program.commandsGroup("Revocation:");
  addUnder(revoke, [revokeKey, revokeSignature, revokePseudonym, revokeGroup, revokeRequest]);
  addLiftKey(addUnder(lift, [liftSignature, liftPseudonym, liftGroup]));
  addAll(program, [prune, revocations]);

  program.commandsGroup(ADMINISTRATION_HEADING);
  addAll(program, [status, audit]);
  addUnder(attestations, [attestationsList, attestationsShow]);
  addUnder(access, [accessCreate, accessList, accessVoid]);
  addUnder(jwtKey, [jwtKeyRotate]);
  addAll(program, [backup, recover]);
}
