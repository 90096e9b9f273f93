/** What narrows the log. It lives in the address, so a view can be reloaded or sent to someone. */

import { API_LIMITS, type Input } from "@anonattest/api";
import { lineOf } from "../../lib/typed.js";

const FILTER_NAMES = ["search", "group", "action", "from", "to"] as const;

/** Each is empty unless set. `from` and `to` are days of the user's calendar, both included. */
export type Filters = Record<(typeof FILTER_NAMES)[number], string>;

/** An address may have been edited by hand, and a date field takes only days. */
export function filtersIn(parameters: URLSearchParams): Filters {
  const [search = "", group = "", action = "", ...days] = FILTER_NAMES.map(
    (name) => parameters.get(name) ?? "",
  );
  const [from = "", to = ""] = days.map((day) => (/^\d{4}-\d\d-\d\d$/.test(day) ? day : ""));
  return { search, group, action, from, to };
}

/** A date field passes through years such as 0002 while it is typed. */
function startOfDay(day: string, daysLater = 0): string | undefined {
  if (!/^[2-8]\d{3}-\d\d-\d\d$/.test(day)) return undefined;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

export function inputOf({ search, group, action, from, to }: Filters): Input<"listAudit"> {
  return {
    search: lineOf(search.trim().slice(0, API_LIMITS.label)),
    name: group || undefined,
    action: action || undefined,
    since: startOfDay(from),
    until: startOfDay(to, 1),
  };
}
