import { useRead } from "../../backend/queries.js";
import { Page } from "../../ui/page.js";
import { Await } from "../../ui/states.js";

export default function AuditPage() {
  return (
    <Page title="Audit log">
      <Await query={useRead("getStatus", {})} what="x">
        {(s) => `groups: ${s.groups}`}
      </Await>
    </Page>
  );
}
