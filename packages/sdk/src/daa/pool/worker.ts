/** The script that each worker of an ECC-DAA pool runs. */

import { serve } from "../../runtime/pool/serve.js";
import { createVerifier } from "../verifier.js";

serve(createVerifier);
