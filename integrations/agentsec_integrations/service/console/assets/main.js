// The frame around the pages: signing in, the menu, and drawing the page that the address names.
import { askOtherTabs, call, get, keepToken, signedIn, signOut } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { current, href, refresh } from "./lib/route.js";
import { button, card, empty, field, form, notice, segments } from "./lib/ui.js";
import { loadMessages } from "./lib/verdicts.js";
import { chinese, language, t } from "./lib/words.js";

/** Each page is `pages/NAME.js`, whose default export takes the address's values and gives `{tools, body}`. */
const MENU = [
  [
    t("Activity"),
    {
      overview: [t("Overview"), t("What your agents tried, and what the guard did about it.")],
      events: [t("Events"), t("Every check, with secrets and personal data masked.")],
      runs: [t("Runs"), t("Each session step by step, and where its data went.")],
      approvals: [t("Approvals"), t("Calls that do not run until you say so.")],
    },
  ],
  [
    t("Policy"),
    {
      layers: [t("Layers"), t("Which checks run, and how strictly. A change applies at once and is recorded.")],
      rules: [t("Rules"), t("What is denied, and what is put to a person.")],
      paths: [t("Protected paths"), t("Files and folders that agents may not read, write, or either.")],
      checklists: [t("Checklists"), t("What the reviewing model is told to look for.")],
      drafts: [
        t("Learned drafts"),
        t("Narrow rules drafted from repeated decisions. None applies until you approve it."),
      ],
      try: [t("Try it"), t("See the verdict under the policy in force. Nothing is run or recorded.")],
    },
  ],
  [
    t("Inventory"),
    {
      skills: [t("Skills"), t("Each skill's files, against what was scanned and signed.")],
      tokens: [t("Token use"), t("What the reviewing model has used. Days are UTC.")],
      machines: [t("Machines"), t("The machines that take their policy from this service and report to it.")],
    },
  ],
];
const PAGES = new Map(MENU.flatMap(([, pages]) => Object.entries(pages)));
const POLL_MILLISECONDS = 10_000;

const main = h("main.stack");
const waiting = h("span.badge.ask.push");
let drawing = 0;
let shownPage = null;

function focusKey(key) {
  if (key) main.ownerDocument.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

function preferences() {
  const theme = localStorage.getItem("theme") ?? "auto";
  document.documentElement.dataset.theme = theme;
  const setTheme = (value) => {
    localStorage.setItem("theme", value);
    element.replaceWith(preferences());
    focusKey(`${t("Theme")} ${value}`);
  };
  const setLanguage = (value) => {
    localStorage.setItem("language", value);
    location.reload();
  };
  const element = h(
    ".stack.close",
    segments(
      t("Theme"),
      [
        ["auto", t("Auto")],
        ["light", t("Light")],
        ["dark", t("Dark")],
      ],
      theme,
      setTheme,
    ),
    segments(
      t("Language"),
      [
        ["en", "English"],
        ["zh", "中文"],
      ],
      language,
      setLanguage,
    ),
  );
  return element;
}

const brand = (...more) => h(".brand", h("img", { src: "assets/icon.svg", alt: "" }), "agent-sec", more);

function showSignIn(problem) {
  drawing += 1;
  const useToken = async ({ token }) => {
    if (!/^[ -~]+$/.test(token.trim())) throw new Error(t("That is not the console token."));
    const answer = await call("POST", "api/v1/sign-in", {}, token.trim()).catch((error) => {
      throw error.status === 401 ? new Error(t("That is not the console token.")) : error;
    });
    keepToken(answer.token);
    showShell();
  };
  const input = h("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  const body = h(
    ".stack",
    h("h1", t("Sign in")),
    problem && notice("warn", problem),
    h(
      "p.muted",
      t(
        "Agents on this machine can reach this address too, so the console needs proof that you are you. Run this, and open the link that it prints:",
      ),
    ),
    h("pre", "agent-sec-cli server --link"),
    form(field(t("Or paste the console token"), input), t("Sign in"), useToken),
  );
  fill(document.body, h("main.gate.stack", brand(), card(null, body), preferences()));
}

async function leave() {
  await call("POST", "api/v1/sign-out", {}).finally(signOut);
}

function showShell() {
  const menu = button(icon("menu"), () => (menu.ariaExpanded = String(menu.ariaExpanded !== "true")), {
    class: "quiet push",
    "aria-label": t("Menu"),
    "aria-expanded": "false",
  });
  const link = ([name, [title]]) =>
    h("a", { href: href(name), "data-page": name }, icon(name), title, name === "approvals" && waiting);
  const groups = MENU.map(([title, pages]) => [h("h3", title), Object.entries(pages).map(link)]);
  const nav = h("nav", { "aria-label": t("Menu"), onclick: () => (menu.ariaExpanded = "false") }, groups);
  fill(
    document.body,
    button(t("Skip to the content"), () => main.querySelector("h1").focus(), { class: "skip" }),
    h(
      ".shell",
      h(
        "aside.side",
        h("div", brand(menu), nav, h("footer", preferences(), button(t("Sign out"), leave, { class: "quiet" }))),
      ),
      main,
    ),
    h(".toasts", { role: "status", popover: "manual" }),
  );
  shownPage = null;
  draw();
}

function failure(error) {
  return card(null, [
    empty("warn", t("This page could not be loaded"), error.message),
    h(".empty", button(t("Try again"), refresh)),
  ]);
}

async function draw() {
  const { page, query } = current();
  const [title, purpose] = PAGES.get(page) ?? [t("No such page"), t("Choose one from the menu.")];
  const turn = ++drawing;
  const name = h("div", h("h1", { tabindex: -1 }, title), h("p.muted", purpose));
  const again = button(icon("refresh"), refresh, {
    "aria-label": t("Refresh"),
    title: t("Refresh"),
    "data-key": "refresh",
  });
  const tools = h(".row");
  if (page !== shownPage) {
    fill(main, h("header.heading", name), h(".loading"));
    scrollTo(0, 0);
  }
  document.title = `${title} · agent-sec`;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.page === page ? "page" : null;
  main.ariaBusy = "true";
  let view = {};
  try {
    const [module] = await Promise.all([
      PAGES.has(page) && import(`./pages/${page}.js`),
      loadMessages(),
      countWaiting(),
    ]);
    if (module) view = await module.default(query);
  } catch (error) {
    view = { body: failure(error) };
  }
  if (turn !== drawing) return;
  const focused = document.activeElement;
  const lost = main.contains(focused) || (shownPage !== null && page !== shownPage);
  fill(main, h("header.heading", name, fill(tools, view.tools, again)), view.body);
  main.ariaBusy = null;
  if (lost) name.firstChild.focus({ preventScroll: true });
  if (lost && page === shownPage) focusKey(focused.dataset.key);
  shownPage = page;
  view.shown?.();
}

async function countWaiting() {
  const answer = await get("api/v1/approvals", { status: "waiting" }).catch(() => null);
  if (!answer) return;
  fill(waiting, answer.approvals.length || "");
  main.querySelector("[data-arrivals]")?.dispatchEvent(new CustomEvent("waiting", { detail: answer.approvals }));
}

async function start() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    history.replaceState(null, "", href("overview"));
    try {
      keepToken((await call("POST", "api/v1/sign-in", { code }, null)).token);
    } catch (error) {
      return showSignIn(error.status === 401 ? t("This link was used already, or has expired.") : error.message);
    }
  }
  if (!signedIn()) return showSignIn();
  return main.isConnected ? draw() : showShell();
}

document.documentElement.lang = chinese ? "zh-CN" : "en";
addEventListener("hashchange", () => {
  for (const open of document.querySelectorAll("dialog")) open.remove();
  start();
});
addEventListener("refresh", draw);
addEventListener("signed-in", showShell);
addEventListener("signed-out", (event) => showSignIn(event.detail));
setInterval(() => signedIn() && !document.hidden && countWaiting(), POLL_MILLISECONDS);
start().then(() => signedIn() || askOtherTabs());
