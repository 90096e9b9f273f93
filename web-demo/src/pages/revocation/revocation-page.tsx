import { Page } from "../../ui/page.js";

export default function RevocationPage() {
  return <Page title="Revocation">{null}</Page>;
}
