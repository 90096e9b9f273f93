import { scratchFolder } from "../../../tests/support/processes.ts";
import { authoritySuite } from "./suite/index.ts";

authoritySuite(async () => ({ data: scratchFolder() }));
