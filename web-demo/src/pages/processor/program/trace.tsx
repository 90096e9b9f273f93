import { useEffect, useRef } from "react";
import { formatNumber } from "../../../lib/format.js";
import type { Snapshot } from "../model.js";
import { Code } from "./code.js";

export function Trace({ trace }: Pick<Snapshot, "trace">) {
  const frame = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the latest is at the bottom
  useEffect(() => void frame.current?.scrollTo(0, frame.current.scrollHeight), [trace]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={frame} className="code-frame trace" tabIndex={0} aria-label="Trace">
        <table>
          <thead>
            <tr>
              <th scope="col">Cycle</th>
              <th scope="col">Address</th>
              <th scope="col">Instruction</th>
              <th scope="col">Wrote</th>
            </tr>
          </thead>
          <tbody>
            {trace.map(({ cycle, address, instruction, written }) => (
              <tr key={cycle}>
                <td>{formatNumber(cycle)}</td>
                <td>{address}</td>
                <td>
                  <Code text={instruction} />
                </td>
                <td>{written.join(" ")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p className="code-note muted small">The latest instructions that ran, oldest first.</p>
    </>
  );
}
