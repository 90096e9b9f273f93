import { afterAll } from "vitest";
import { startPostgres } from "../../../tests/support/postgres.mjs";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { authoritySuite } from "./suite/index.ts";

const postgres = await startPostgres();
afterAll(() => postgres.remove());

authoritySuite(async () => ({ data: scratchFolder(), database: await postgres.newSchema() }));
