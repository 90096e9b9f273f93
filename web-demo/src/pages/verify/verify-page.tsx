import { Page } from "../../ui/page.js";

export default function VerifyPage() {
  return <Page title="Verify">{null}</Page>;
}
