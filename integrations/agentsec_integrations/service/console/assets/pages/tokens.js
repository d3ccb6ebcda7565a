import { get, post } from "../lib/api.js";
import { columns, ranking } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { amend, href, offsetOf, refresh } from "../lib/route.js";
import { badge, card, empty, figure, pager, risky, segments, table, toast } from "../lib/ui.js";
import { toneOf, VERDICTS } from "../lib/verdicts.js";
import { dayAndSecond, named, number, t, time, utcDay } from "../lib/words.js";

const STATS = "console/api/token-stats";
const SIZE = 20;
const PERIODS = [
  ["7", t("7 days")],
  ["30", t("30 days")],
  ["90", t("90 days")],
];
const TONES = ["info", "teal", "warn", "ask", "good", "plain"];
const OUTCOMES = { ...VERDICTS, failed: t("Failed"), unreadable: t("Unreadable") };

const COLUMNS = [
  [t("Time"), (it) => h("span.muted", time(it.timestamp, dayAndSecond))],
  [t("Outcome"), (it) => badge(toneOf(it.outcome), named(OUTCOMES, it.outcome))],
  [t("Model"), (it) => h("code.clip", it.model), "wide"],
  [
    t("Session"),
    (it) => it.session_id && h("a.clip", { href: href("runs", { session: it.session_id }) }, it.session_id),
    "optional",
  ],
  [t("Prompt tokens"), (it) => number(it.prompt_tokens), "number"],
  [t("Completion tokens"), (it) => number(it.completion_tokens), "number"],
];

function reset() {
  return risky(
    t("Reset"),
    t("Reset the counts?"),
    h("p", t("All counts of tokens are deleted. This cannot be undone.")),
    async () => {
      await post(`${STATS}/reset`);
      toast(t("The counts were reset."));
      refresh();
    },
  );
}

export default async function tokens(query) {
  const days = PERIODS.some(([value]) => value === query.days) ? query.days : "30";
  const offset = offsetOf(query);
  const [totals, trend, recent] = await Promise.all([
    get(STATS, { days }),
    get(`${STATS}/trend`, { days }),
    get(`${STATS}/recent`, { limit: SIZE, offset }),
  ]);
  if (!recent.total) {
    const advice = t(
      "The rules need no model. If you set one under “review” in your settings, it reviews what they leave open, and its tokens are counted here.",
    );
    return { body: card(null, empty("tokens", t("No model has been called"), advice)) };
  }

  const dates = Array.from({ length: days }, (_, index) =>
    new Date(Date.now() - (days - 1 - index) * 86_400_000).toJSON().slice(0, 10),
  );
  const series = trend.models.map((model, index) => ({
    label: model,
    tone: TONES[index % TONES.length],
    values: dates.map((date) => trend.series[model][date] ?? 0),
  }));
  const slots = dates.map((date) => ({ tick: utcDay(date), title: utcDay(date) }));
  const models = series.map(({ label, tone }) => ({
    label,
    parts: [[tone, totals.by_model[label]?.total_tokens ?? 0]],
  }));
  const tiles = [
    [t("Prompt tokens"), totals.total_prompt_tokens],
    [t("Completion tokens"), totals.total_completion_tokens],
    [t("Calls"), totals.total_calls],
    [t("Failed calls"), totals.total_failures],
  ];
  return {
    tools: segments(t("Period"), PERIODS, days, (value) => amend({ days: value })),
    body: [
      h(
        ".figures",
        tiles.map(([label, count]) => figure(label, number(count))),
      ),
      card(t("Tokens a day"), columns(t("Tokens a day"), slots, series)),
      models.length > 1 && card(t("By model"), ranking(models.sort((a, b) => b.parts[0][1] - a.parts[0][1]))),
      card(t("Latest calls"), [table(COLUMNS, recent.records), pager(offset, SIZE, recent.total)], { tools: reset() }),
    ],
  };
}
