import { Page } from "../../ui/page.js";

export default function GroupsPage() {
  return <Page title="Groups">{null}</Page>;
}
