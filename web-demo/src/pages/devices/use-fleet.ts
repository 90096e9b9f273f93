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
  const groups = useGroups({ isLive: true });
  const devices = useQuery({
    queryKey,
    queryFn: fleet.devices,
    refetchInterval: REREAD_MILLISECONDS,
  });
  return {
    data: groups.data && devices.data && { groups: groups.data, devices: devices.data },
    error: groups.error ?? devices.error,
    refetch: () => Promise.all([groups.refetch(), devices.refetch()]),
  };
}
