import type * as z from "zod";
import { ADMINISTRATION_OPERATIONS } from "./administration.js";
import { ATTESTATION_OPERATIONS } from "./attestation.js";
import { ENROLMENT_OPERATIONS } from "./enrolment.js";
import { GROUP_OPERATIONS } from "./groups.js";
import { REVOCATION_OPERATIONS } from "./revocation.js";

export const OPERATIONS_BY_TOPIC = {
  Groups: GROUP_OPERATIONS,
  Enrolment: ENROLMENT_OPERATIONS,
  Revocation: REVOCATION_OPERATIONS,
  Attestation: ATTESTATION_OPERATIONS,
  Administration: ADMINISTRATION_OPERATIONS,
};

type All = typeof GROUP_OPERATIONS &
  typeof ENROLMENT_OPERATIONS &
  typeof REVOCATION_OPERATIONS &
  typeof ATTESTATION_OPERATIONS &
  typeof ADMINISTRATION_OPERATIONS;

/** The whole API. The server's routes, its OpenAPI document and the client are made from it. */
export const OPERATIONS: All = Object.assign({}, ...Object.values(OPERATIONS_BY_TOPIC));

export type OperationName = keyof All;
export type OperationOf<Name extends OperationName> = All[Name];
export type Input<Name extends OperationName> = z.output<All[Name]["input"]>;
/** An operation that does not answer in JSON gives its `Response`. */
export type Output<Name extends OperationName> = All[Name]["output"] extends z.ZodType
  ? z.output<All[Name]["output"]>
  : Response;
