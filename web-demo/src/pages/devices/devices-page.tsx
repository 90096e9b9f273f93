import { Page } from "../../ui/page.js";

export default function DevicesPage() {
  return <Page title="Devices">{null}</Page>;
}
