/** The script that each worker of an EPID pool runs. */

import { serve } from "../../runtime/pool/serve.js";
import { createVerifier } from "../verifier.js";

serve(createVerifier);
