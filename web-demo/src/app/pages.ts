/** Every page. But for the overview, each one's code and styles are loaded when it is first opened. */

import {
  Ban,
  Binary,
  Boxes,
  Cpu,
  Gauge,
  LayoutDashboard,
  type LucideIcon,
  ScrollText,
  ShieldCheck,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import OverviewPage from "../pages/overview/overview-page.js";

interface PageEntry {
  /** It also gets every address below this. */
  path: string;
  name: string;
  icon: LucideIcon;
  Component: ComponentType;
  /** It works without the store, and so in any number of tabs. */
  isStandalone?: true;
}

export const PAGES: readonly PageEntry[] = [
  {
    path: "/",
    name: "Overview",
    icon: LayoutDashboard,
    Component: OverviewPage,
  },
  {
    path: "/groups",
    name: "Groups",
    icon: Boxes,
    Component: lazy(() => import("../pages/groups/groups-page.js")),
  },
  {
    path: "/revocation",
    name: "Revocation",
    icon: Ban,
    Component: lazy(() => import("../pages/revocation/revocation-page.js")),
  },
  {
    path: "/devices",
    name: "Devices",
    icon: Cpu,
    Component: lazy(() => import("../pages/devices/devices-page.js")),
  },
  {
    path: "/verify",
    name: "Verify",
    icon: ShieldCheck,
    Component: lazy(() => import("../pages/verify/verify-page.js")),
    isStandalone: true,
  },
  {
    path: "/benchmarks",
    name: "Benchmarks",
    icon: Gauge,
    Component: lazy(() => import("../pages/benchmarks/benchmarks-page.js")),
    isStandalone: true,
  },
  {
    path: "/audit",
    name: "Audit log",
    icon: ScrollText,
    Component: lazy(() => import("../pages/audit/audit-page.js")),
  },
  {
    path: "/processor",
    name: "Processor",
    icon: Binary,
    Component: lazy(() => import("../pages/processor/processor-page.js")),
    isStandalone: true,
  },
];
