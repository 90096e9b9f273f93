import { LogOut } from "lucide-react";
import { useMemo, useState, useSyncExternalStore } from "react";
import { useMatch } from "react-router";
import { serverBackend, signOut, storedSession } from "../backend/server.js";
import { Button } from "../ui/button.js";
import { Shell } from "./shell.js";
import { SignIn } from "./sign-in.js";

const ROLE_NAMES = { admin: "Admin", "read-only": "Read-only" };

/** Over a server's store, for whoever has signed in. */
export function ServedConsole() {
  const session = useSyncExternalStore(storedSession.subscribe, storedSession.get);
  const [hasEnded, setEnded] = useState(false);
  const backend = useMemo(() => serverBackend(session, () => setEnded(true)), [session]);
  const isSigningIn = useMatch("/sign-in") !== null;
  if (!backend || isSigningIn)
    return <SignIn hasEnded={hasEnded} onSignedIn={() => setEnded(false)} />;

  const { name, role } = backend.caller;
  return (
    <Shell
      key={session}
      backend={backend}
      who={name.replace(/^token:/, "")}
      where={`${ROLE_NAMES[role]} on ${location.host}`}
      exit={
        <Button variant="quiet" isCompact icon={LogOut} onClick={() => signOut(backend)}>
          Sign out
        </Button>
      }
    />
  );
}
