import { serve } from "../../workers/serve.js";
import { workbench } from "./work/workbench.js";

serve(workbench);
