/** zod otherwise tries `eval`, which the page's policy refuses and reports. */

import { config } from "zod";

config({ jitless: true });
