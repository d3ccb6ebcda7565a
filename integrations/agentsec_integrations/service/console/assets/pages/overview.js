import { get } from "../lib/api.js";
import { columns, ranking, spark, sum } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { loadPolicy } from "../lib/policy.js";
import { CATEGORIES, eventTable } from "../lib/records.js";
import { amend, href } from "../lib/route.js";
import { card, code, empty, figure, notice, segments } from "../lib/ui.js";
import { countOf, GROUPS, partsOf, totalOf, VERDICTS } from "../lib/verdicts.js";
import { day, dayAndMinute, minute, named, number, t } from "../lib/words.js";

/** A period has `count` slots of so many hours, which start where the viewer's own hours and days do. */
const PERIODS = {
  "24h": { label: t("24 hours"), count: 24, hours: 1 },
  "7d": { label: t("7 days"), count: 28, hours: 6 },
  "30d": { label: t("30 days"), count: 30, hours: 24 },
};
const MOST_RANKED = 6;
const OFF_BY_DEFAULT = ["review", "fence"];

function edgesOf({ count, hours }) {
  const now = new Date();
  const end = (Math.floor(now.getHours() / hours) + 1) * hours;
  const edge = (_, index) => new Date(now.getFullYear(), now.getMonth(), now.getDate(), end - (count - index) * hours);
  return [...new Set(Array.from({ length: count + 1 }, edge).map((it) => it / 1000))]; // Summer time skips an hour.
}

const iso = (seconds) => new Date(seconds * 1000).toISOString();

/** The summary words each concern as advice and a command. The command's options make the link. */
function concern(text, categories, events) {
  const values = Object.fromEntries([...text.matchAll(/--(category|verdict|result) (\S+)/g)].map((it) => it.slice(1)));
  const kind = values.category ? named(CATEGORIES, values.category) : t("Every check failed");
  const count =
    values.verdict &&
    ` · ${named(VERDICTS, values.verdict)} ${number(categories[values.category].verdicts[values.verdict])}`;
  return h("a.badge.bad", { href: events(values), title: text.split(": agent-sec-cli")[0] }, kind, count);
}

/** What is amiss now, which the record does not show. A quiet record means little if nothing can be stopped. */
async function presentConcerns() {
  const [{ approvals }, { counts }, { observe, layers }] = await Promise.all([
    get("api/v1/approvals"),
    get("api/v1/fleet/machines"),
    loadPolicy(),
  ]);
  const off = layers.filter((it) => !it.enabled && !OFF_BY_DEFAULT.includes(it.key)).length;
  const concerns = [
    ["approvals", approvals.length, t("Waiting for you: {count}", { count: approvals.length })],
    ["machines", counts.silent, t("Silent machines: {count}", { count: counts.silent })],
    ["layers", observe.enabled, t("Observe only")],
    ["layers", off, t("Layers switched off: {count}", { count: off })],
  ];
  return concerns.filter(([, holds]) => holds).map(([page, , text]) => h("a.badge.ask", { href: href(page) }, text));
}

function attention(recorded, present) {
  if (!recorded.length && !present.length) return notice("good", h("strong", t("Nothing needs your attention.")));
  return notice(recorded.length ? "bad" : "ask", h(".row", h("strong", t("Needs your attention")), recorded, present));
}

function ranked(groups, row) {
  const largest = Object.entries(groups)
    .sort((a, b) => totalOf(b[1]) - totalOf(a[1]))
    .slice(0, MOST_RANKED);
  if (!largest.length) return h("p.muted", t("Nothing was stopped in this period."));
  return ranking(largest.map(([name, counts]) => ({ ...row(name), parts: partsOf(counts) })));
}

export default async function overview(query) {
  const chosen = Object.hasOwn(PERIODS, query.period) ? query.period : "24h";
  const { hours } = PERIODS[chosen];
  const edges = edgesOf(PERIODS[chosen]);
  const [data, present] = await Promise.all([
    get(`console/api/view/posture?${edges.map((it) => `edge=${it}`).join("&")}`),
    presentConcerns(),
  ]);
  const periods = Object.entries(PERIODS).map(([name, { label }]) => [name, label]);
  const tools = segments(t("Period"), periods, chosen, (period) => amend({ period }));
  if (!data.summary.total) {
    const advice = t("Choose a longer period, or put the guard in front of an agent:");
    return {
      tools,
      body: [
        present.length > 0 && attention([], present),
        card(null, empty("overview", t("Nothing was checked in this period"), advice, "agent-sec-cli hooks install")),
      ],
    };
  }

  const events = (values) => href("events", { since: iso(edges[0]), ...values });
  const series = GROUPS.map((group) => ({ ...group, values: data.slots.map((it) => countOf(it, group)) }));
  const stops = series.slice(0, 3);
  series[3].hidden = stops.some((it) => sum(it.values)); // Ordinary work would dwarf the rest.
  const slots = edges.slice(0, -1).map((edge, index) => ({
    tick: hours === 1 ? minute(edge) : day(edge),
    title: hours === 24 ? day(edge) : dayAndMinute(edge),
    link: events({ since: iso(edge), until: iso(edges[index + 1]) }),
  }));
  const stopCount = sum(data.slots.map((it) => (it.deny ?? 0) + (it.ask ?? 0)));
  const sampled = stopCount > data.stops_read && t("Among the latest {count} stops", { count: data.stops_read });
  const tile = ({ label, tone, values, verdicts }) => {
    const verdict = verdicts.find((it) => data.slots.some((slot) => slot[it])) ?? verdicts[0];
    return figure(label, number(sum(values)), { tone, link: events({ verdict }), more: spark(values) });
  };
  const rule = (id) => ({ label: code(id), link: href("rules", { search: id }) });
  const agent = (name) => ({ label: name || t("Unnamed"), link: name ? events({ agent_name: name }) : null });
  const kind = (category) => ({ label: named(CATEGORIES, category), link: events({ category }) });

  const body = [
    attention(
      data.summary.attention.map((it) => concern(it, data.summary.categories, events)),
      present,
    ),
    h(
      ".figures",
      [{ label: t("Events"), tone: "info", values: data.slots.map(totalOf), verdicts: [] }, ...stops].map(tile),
    ),
    card(t("Verdicts over time"), columns(t("Verdicts over time"), slots, series)),
    h(
      ".grid",
      card(t("Rules that stopped most"), ranked(data.rules, rule), { note: sampled }),
      card(t("By agent"), ranked(data.agents, agent)),
      card(t("By kind"), ranked(data.categories, kind)),
    ),
    data.latest.length > 0 &&
      card(t("Latest stops"), eventTable(data.latest), { tools: h("a", { href: events({}) }, t("All events")) }),
  ];
  return { tools, body };
}
