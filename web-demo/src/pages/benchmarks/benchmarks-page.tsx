import { useState } from "react";
import { Page } from "../../ui/page.js";
import { Tabs } from "../../ui/tabs.js";
import { Microcontrollers } from "./microcontrollers.js";
import { useSettings } from "./settings.js";
import { ThisDevice } from "./this-device.js";
import { useBenchmarks } from "./use-benchmarks.js";
import "./benchmarks.css";

const TABS = [
  { value: "device", label: "This device" },
  { value: "firmware", label: "Microcontrollers" },
] as const;

export default function BenchmarksPage() {
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("device");
  // Both outlive a look at the other tab.
  const benchmarks = useBenchmarks();
  const settings = useSettings();
  return (
    <Page
      title="Benchmarks"
      lead="Can this device do anonymous attestation? Find out here: nothing is sent anywhere."
    >
      <Tabs label="Hardware" value={tab} tabs={TABS} onChange={(next) => setTab(next)}>
        {tab === "device" ? <ThisDevice {...{ benchmarks, settings }} /> : <Microcontrollers />}
      </Tabs>
    </Page>
  );
}
