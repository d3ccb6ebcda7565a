import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { changeList, POLICY, review } from "../lib/policy.js";
import { href, refresh } from "../lib/route.js";
import { badge, button, card, empty, table, toast } from "../lib/ui.js";
import { describe, own } from "../lib/vocabulary.js";
import { named, t, time } from "../lib/words.js";

const DRAFTS = `${POLICY}/drafts`;
const EFFECTS = {
  allow: ["good", t("Would allow"), "good"],
  ask: ["ask", t("Would ask"), "ask"],
  deny: ["bad", t("Would deny"), "bad"],
};
const SOURCES = { approvals: t("From your approvals"), model: t("From the model's denials"), import: t("Imported") };
const STATUSES = {
  active: t("In force"),
  rejected: t("Rejected"),
  disputed: t("Switched off"),
  stale: t("Stale"),
  archived: t("Archived"),
};
const MOST_LINKED = 8;

async function consider(draft) {
  const path = `${DRAFTS}/${encodeURIComponent(draft.id)}`;
  await review(t("Review this draft"), changeList([draft.change]), await get(`${path}/preview`), t("Approve"), () =>
    post(`${path}/approve`),
  );
}

async function reject(draft) {
  await post(`${DRAFTS}/${encodeURIComponent(draft.id)}/reject`);
  toast(t("Rejected."));
  refresh();
}

function open(draft) {
  const link = (id, index) => h("a.chip", { href: href("events", { event: id, event_id: id }) }, index + 1);
  const actions = [
    button(t("Reject"), () => reject(draft), { class: "bad" }),
    button(t("Preview and approve"), () => consider(draft), { class: "primary" }),
  ];
  return h(
    "article.card.stack",
    h(
      ".row",
      badge(...EFFECTS[draft.effect]),
      h("span.muted", named(SOURCES, draft.source)),
      h("span.muted.push", time(draft.created)),
    ),
    changeList([draft.change]),
    h("p", own(draft.explanation)),
    h(
      ".row",
      draft.event_ids.length > 0 && h("small.muted", t("Evidence")),
      draft.event_ids.slice(0, MOST_LINKED).map(link),
      h(".actions.push", actions),
    ),
  );
}

const SETTLED = [
  [t("Status"), (it) => badge(it.status === "active" ? "good" : "plain", named(STATUSES, it.status))],
  [t("Change"), (it) => describe(it.change), "wide"],
  [t("Time"), (it) => h("span.muted", time(it.created))],
];

export default async function drafts() {
  const { drafts: all } = await get(DRAFTS);
  const waiting = all.filter((it) => it.status === "draft");
  const settled = all.filter((it) => it.status !== "draft");
  const learn = async () => {
    const found = (await post(`${DRAFTS}/learn`)).drafts.filter((draft) => !all.some((it) => it.id === draft.id));
    toast(t("New drafts: {count}", { count: found.length }));
    refresh();
  };
  const advice = t(
    "A draft is made when you approve the same call again and again, or the reviewing model keeps denying one.",
  );
  return {
    tools: button(t("Learn from the record"), learn, { class: "primary", "data-key": "learn" }),
    body: [
      waiting.length ? waiting.map(open) : card(null, empty("drafts", t("No draft is waiting"), advice)),
      settled.length > 0 && card(t("Earlier drafts"), table(SETTLED, settled)),
    ],
  };
}
