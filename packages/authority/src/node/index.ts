import { ApiError } from "@anonattest/api";

export interface StoreLocation {
  data?: string | undefined;
  database?: string | undefined;
  masterKeyFile?: string | undefined;
  masterKey?: string | undefined;
}

export async function openLocal(
  _location: StoreLocation,
  _options: { create: boolean },
): Promise<{ fetch(url: string, init: RequestInit): Promise<Response>; close(): Promise<void> }> {
  throw new ApiError("store-missing", "there is no store", "create one");
}
