import { createSetting } from "../../lib/setting.js";

/** The story of a tour that is under way, as JSON. It holds names and verdicts, and no secret. */
export const savedTour = createSetting("tour");
