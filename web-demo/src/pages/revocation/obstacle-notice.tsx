import { asSentence } from "../../lib/format.js";
import type { Problem } from "../../lib/problem.js";
import { Notice } from "../../ui/notice.js";

/** Something that cannot be done, through nobody's fault. */
export function ObstacleNotice({ obstacle }: { obstacle: Problem }) {
  return (
    <Notice title={asSentence(obstacle.message)}>
      <p>{asSentence(obstacle.hint)}</p>
    </Notice>
  );
}
