import { get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { href, refresh } from "../lib/route.js";
import { agreed, badge, button, card, empty, field, notice, table, toast } from "../lib/ui.js";
import { chain, reasonOf, ruleChip } from "../lib/verdicts.js";
import { fromNow, t, time } from "../lib/words.js";

const MOST_SHOWN = 50;
const STATUSES = {
  approved: ["good", t("Once")],
  remembered: ["info", t("Remembered")],
  refused: ["bad", t("Refused")],
};

async function answer(question, verb, body, told) {
  try {
    await post(`api/v1/approvals/${question.id}/${verb}`, body);
    toast(told);
  } finally {
    refresh(); // It may have been answered elsewhere.
  }
}

async function asRule(question) {
  const days = h("input", { type: "number", min: 1, max: 366, value: 7 });
  const body = [
    h("pre", question.summary),
    h(
      "p",
      t(
        "It covers these findings about this same command, file or destination, for this principal in this project. You can take it back here.",
      ),
    ),
    field(t("Days that it lasts"), days),
  ];
  if (await agreed(t("Approve as a rule"), body, t("Approve"))) {
    await answer(question, "approve", { remember: "rule", days: Number(days.value) }, t("Approved as a rule."));
  }
}

/** The second click of a double click would land on the next question, which has moved up. */
function ignoreRepeat(event) {
  if (event.detail > 1) event.stopPropagation();
}

function pending(question) {
  const approve = (remember, told) => () => answer(question, "approve", { remember }, told);
  const run = h("a.push", { href: href("runs", { session: question.session_id }) }, t("Show in its run"));
  const actions = h(
    ".actions.push",
    button(t("Refuse"), () => answer(question, "refuse", {}, t("Refused.")), { class: "bad" }),
    button(t("As a rule…"), () => asRule(question)),
    button(t("For the session"), approve("session", t("Approved for the session."))),
    button(t("Approve once"), approve("once", t("Approved. The agent can now repeat the call.")), { class: "primary" }),
  );
  actions.addEventListener("click", ignoreRepeat, { capture: true });
  return h(
    "article.card.stack",
    h(
      ".row",
      badge("ask", t("Waiting"), "ask"),
      h("span.muted", time(question.asked)),
      question.principal && h("bdi.chip", question.principal),
      run,
    ),
    h("pre", question.summary),
    question.summary.endsWith("…") &&
      notice("warn", t("The call is longer than what is shown here. Look at it in its run before you approve.")),
    h("p", reasonOf(question)),
    chain(question.chain, "ask"),
    h(".row", question.rules.map(ruleChip), actions),
  );
}

const takeBack = (question) => answer(question, "refuse", {}, t("Taken back. The call is now refused."));

const ANSWERED = [
  [t("Answer"), (it) => badge(...STATUSES[it.status])],
  [t("Call"), (it) => h("code.clip", { title: it.summary }, it.summary), "wide"],
  [t("Principal"), (it) => h("span.clip", it.principal), "optional"],
  [t("Ends"), (it) => h("span.muted", fromNow(it.expires))],
  ["", (it) => it.status !== "refused" && button(t("Take back"), () => takeBack(it), { class: "quiet" })],
];

/** New questions are announced and not inserted: an agent must not move a button under the pointer. */
function arrivals(known) {
  const onwaiting = ({ detail, target }) => {
    const count = detail.filter((it) => !known.has(it.id)).length;
    fill(target, count > 0 && button(t("Show {count} new", { count }), refresh, { class: "primary" }));
  };
  return h("span", { "data-arrivals": true, role: "status", onwaiting });
}

export default async function approvals() {
  const lists = await Promise.all(
    ["waiting", ...Object.keys(STATUSES)].map((status) => get("api/v1/approvals", { status })),
  );
  const [waiting, ...rest] = lists.map((it) => it.approvals);
  const answered = rest.flat().sort((a, b) => b.asked - a.asked);
  const advice = t("When the guard asks and nobody is there to answer, the call waits here for 24 hours.");
  const more = waiting.length - MOST_SHOWN;
  const body = [
    waiting.length
      ? waiting.slice(0, MOST_SHOWN).map(pending)
      : card(null, empty("approvals", t("Nothing is waiting"), advice)),
    more > 0 && notice("plain", t("{count} more are waiting. They appear as you answer these.", { count: more })),
    answered.length > 0 && card(t("Answers in force"), table(ANSWERED, answered)),
  ];
  return { tools: arrivals(new Set(waiting.map((it) => it.id))), body };
}
