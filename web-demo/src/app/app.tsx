import { CSPProvider } from "@base-ui/react/csp-provider";
import { HashRouter } from "react-router";
import { IS_SERVED } from "../backend/backend.js";
import { DemoConsole } from "./demo-console.js";
import { ServedConsole } from "./served-console.js";

/** Routes are in the fragment, so that any static host serves them, under any path. */
export function App() {
  return (
    <CSPProvider disableStyleElements>
      <HashRouter useTransitions={false}>
        {IS_SERVED ? <ServedConsole /> : <DemoConsole />}
      </HashRouter>
    </CSPProvider>
  );
}
