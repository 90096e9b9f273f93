import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import { useBackend } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { fleetOf } from "../../fleet/index.js";

const queryKey = ["fleet"];
/** Another tab may change the fleet. */
const REREAD_MILLISECONDS = 3000;

export function useFleet() {
  const backend = useBackend();
  const queryClient = useQueryClient();
  const fleet = useMemo(() => fleetOf(backend), [backend]);
  const reread = useCallback(() => queryClient.invalidateQueries({ queryKey }), [queryClient]);
  return { fleet, reread };
}

/** The devices and the store's groups, for `Await`. */
export function useRoster() {
  const { fleet } = useFleet();
  // A demo with no database is known to be empty.
  const enabled = !useBackend().isBlank();
  const groups = useGroups({ enabled, isLive: true });
  const devices = useQuery({
    ...{ queryKey, enabled, refetchInterval: REREAD_MILLISECONDS },
    queryFn: fleet.devices,
  });
  const loaded = groups.data && devices.data && { groups: groups.data, devices: devices.data };
  return {
    data: enabled ? loaded : { groups: [], devices: [] },
    error: groups.error ?? devices.error,
    refetch: () => Promise.all([groups.refetch(), devices.refetch()]),
  };
}
