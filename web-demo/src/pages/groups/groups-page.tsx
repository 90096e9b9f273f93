import { useParams } from "react-router";
import { GroupList } from "./group-list.js";
import { GroupPage } from "./group-page.js";
import { Handover } from "./secrets/handover.js";
import "./groups.css";

export default function GroupsPage() {
  const name = useParams()["*"]?.replace(/\/$/, "");
  return (
    <>
      {name ? <GroupPage key={name} name={name} /> : <GroupList />}
      <Handover />
    </>
  );
}
