import { Card } from "../../ui/page.js";

export interface TourProps {
  /** Called before the first step, after which the store is no longer empty. */
  onBegin(): void;
  onEnd(): void;
}

export function Tour(_: TourProps) {
  return <Card title="A one-minute tour">{null}</Card>;
}
