import { show } from "./show.mjs";

new Worker("/worker.mjs", { type: "module" }).onmessage = ({ data }) => show(data);
