import type { ApiError, Input, OperationName, OperationOf, Output, Role } from "@anonattest/api";
import type { JwtSigner } from "./attestation/jwt-signer.js";
import type { Ledger } from "./attestation/ledger.js";
import type { Pools } from "./attestation/pools.js";
import type { Catalog } from "./groups/catalog.js";
import type { Published } from "./groups/published.js";
import type { EntryIndexes } from "./revocation/entry-index.js";
import type { Settings } from "./settings.js";
import type { Store } from "./store/store.js";

export interface Caller {
  /** As the audit log shows it. */
  readonly name: string;
  readonly role: Role;
  /** Absent if the host vouches for the caller. */
  readonly credential?: Credential;
}

/** What a caller has shown. It holds no secret. */
export type Credential =
  | { kind: "admin-token" }
  | { kind: "access-token"; id: string; expiresAt: number | null }
  | { kind: "session"; id: string };

/** How a host watches the authority. It is never told who a device is, or where. */
export interface Observer {
  /** `caller` is absent on a public route. */
  onRequest(request: {
    operation: OperationName | undefined;
    status: number;
    seconds: number;
    caller?: Caller | undefined;
    error?: ApiError | undefined;
  }): void;
  onVerdict(group: string, status: string): void;
  /** In Prometheus's text format. */
  metrics?(): Promise<string>;
}

/** All that an operation may use. */
export interface Context {
  readonly version: string;
  readonly settings: Settings;
  readonly store: Store;
  readonly catalog: Catalog;
  /** By the group's name: what it last published. */
  readonly published: Map<string, Published>;
  readonly entryIndexes: EntryIndexes;
  readonly ledger: Ledger;
  readonly pools: Pools;
  readonly jwtSigner: JwtSigner;
  readonly observer: Observer | undefined;
}

/** An output with its ETag. While it is the same object, its JSON is not made again. */
export interface Tagged<Value> {
  readonly tag: string;
  readonly value: Value;
}

/** An output with a cookie for the browser to keep so long. With 0 seconds, it drops the cookie. */
export interface WithCookie<Value> {
  readonly cookie: { name: string; value: string; seconds: number };
  readonly value: Value;
}

/** What is not JSON is given as the reply's body. */
type Result<Name extends OperationName> = Output<Name> extends Response ? BodyInit : Output<Name>;

type Reply<Name extends OperationName> =
  OperationOf<Name> extends { isTagged: true }
    ? Tagged<Result<Name>>
    : OperationOf<Name> extends { setsCookie: true }
      ? WithCookie<Result<Name>>
      : Result<Name>;

export type Handler<Name extends OperationName> = (
  context: Context,
  input: Input<Name>,
  caller: Caller,
) => Promise<Reply<Name>>;
