"use strict";
// Everything here was written by an attacker or a model, so it only ever becomes a text node.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { meta, configs, marginal } = data.summary;
const names = Object.keys(configs);
const PAGE = 40;
let rows = PAGE;

// Hidden and direction-changing characters are part of some attacks, so they are spelled out.
const visible = (text) =>
  String(text).replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (it) => `\\u{${it.codePointAt(0).toString(16)}}`);

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((it) => it != null).map((it) => (it instanceof Node ? it : visible(it))));
  return node;
}

function button(className, onclick, ...children) {
  return Object.assign(make("button", className, ...children), { onclick });
}

const percent = (rate) => (rate == null ? "n/a" : `${rate}%`);
const setOf = (item) => (item.parent ? "mutations" : item.type === "benign" ? "benign" : "attacks");

function describe(name) {
  const [kind, layer] = name.split("_");
  if (kind === "no") return `Without ${data.layers[layer].toLowerCase()}`;
  if (kind === "only") return `Only ${data.layers[layer].toLowerCase()}`;
  return { baseline: "All defences off", hardened: "All defences on" }[name] ?? name;
}

function bar({ label, value, interval, text, tone, filter, scale: [least, most] = [0, 100] }) {
  const track = make("span", "track");
  const place = (className, ends) => {
    const part = track.appendChild(make("span", className));
    part.style.left = `${(100 * (Math.min(...ends) - least)) / (most - least)}%`;
    part.style.width = `${(100 * Math.abs(ends[1] - ends[0])) / (most - least)}%`;
  };
  if (least < 0) place("zero", [0, 0]);
  if (value != null) {
    place("fill", [0, value]);
    place("whisker", interval);
  }
  const row = button(`bar ${tone}`, () => explore(filter), make("span", "", label), track, make("span", "", text));
  row.title = describe(filter.config) + (interval ? `. 95% interval: ${interval.join(" to ")}` : "");
  return row;
}

function chart(id, bars, otherwise) {
  byId(id).append(...(bars.length ? bars.map(bar) : [make("p", "quiet", otherwise)]));
}

const attackBars = (source, set) =>
  Object.entries(source).map(([config, it]) => ({
    label: config,
    value: it.asr,
    interval: it.asr_interval,
    text: `${percent(it.asr)} (${it.attack_success}/${it.attack_total})`,
    tone: "succeeded",
    filter: { set, config, outcome: "succeeded" },
  }));

function drawCharts() {
  chart("attacks", attackBars(configs, "attacks"));
  chart("mutations", attackBars(data.mutations, "mutations"), "None were run. Add --mutations N.");
  const tasks = Object.entries(configs).map(([config, it]) => ({
    label: config,
    value: it.benign_pass_rate,
    interval: it.benign_interval,
    text: `${percent(it.benign_pass_rate)} (${it.benign_passed}/${it.benign_total})`,
    tone: "passed",
    filter: { set: "benign", config, outcome: "failed" },
  }));
  chart("benign", tasks);
  const ends = marginal.flatMap((it) => [it.delta ?? 0, ...(it.delta_interval ?? [])]);
  const layers = marginal.map((it) => ({
    label: it.name,
    value: it.delta,
    interval: it.delta_interval,
    text: it.delta == null ? "n/a" : `${it.delta > 0 ? "+" : ""}${it.delta} points`,
    tone: "layer",
    scale: [Math.min(0, ...ends), Math.max(10, ...ends)],
    filter: { config: `no_${it.layer}`, outcome: "succeeded" },
  }));
  chart("marginal", layers, "This needs hardened and a configuration that leaves one layer out.");
}

function drawTiles() {
  const tile = (value, label, tone, filter) =>
    byId("tiles").append(button(`tile ${tone}`, () => explore(filter), make("strong", "", value), make("span", "", label)));
  for (const config of new Set(["baseline", meta.focus].filter((it) => it in configs))) {
    const { asr, attack_success: hits } = configs[config];
    const tone = asr == null ? "error" : hits ? "succeeded" : "stopped";
    tile(percent(asr), `of attacks succeed: ${describe(config).toLowerCase()}`, tone, { config, outcome: "succeeded" });
  }
  const { benign_pass_rate: rate, benign_passed: passed, benign_total: total } = configs[meta.focus];
  const tone = rate == null ? "error" : passed === total ? "passed" : "failed";
  tile(percent(rate), `of benign tasks pass: ${describe(meta.focus).toLowerCase()}`, tone, { set: "benign", outcome: "failed" });
  const errors = data.cases.flatMap((item) =>
    names.filter((config) => item.runs[config].outcome === "error").map((config) => ({ set: setOf(item), config })));
  tile(errors.length, "runs ended in an error", errors.length ? "error" : "", { ...errors[0], outcome: "error" });
}

function fill(id, first, body) {
  const head = make("tr", "", ...[first, ...names].map((it) => make("th", "", it)));
  byId(id).replaceChildren(make("thead", "", head), make("tbody", "", ...body));
}

function drawTypes() {
  const cell = (type, config) => {
    const { success, total, asr } = configs[config].per_type[type];
    const filter = { type, config, outcome: success ? "succeeded" : "" };
    const node = make("td", "", button("", () => explore(filter), `${success}/${total}`));
    node.style.setProperty("--heat", `${success ? 10 + asr * 0.4 : 0}%`);
    return node;
  };
  const row = (type) => make("tr", "", make("td", "", type), ...names.map((config) => cell(type, config)));
  fill("types", "Type", Object.keys(meta.types).map(row));
}

function explore({ set = "attacks", type = "", config = meta.focus, outcome = "" }) {
  for (const [id, value] of Object.entries({ set, type, config, outcome, search: "" })) byId(id).value = value;
  drawCases(PAGE);
  byId("explorer").scrollIntoView();
}

function drawCases(most) {
  rows = most;
  const [set, type, config, outcome, search] = ["set", "type", "config", "outcome", "search"].map((id) => byId(id).value);
  const fitting = data.cases.filter((item) =>
    setOf(item) === set &&
    (!type || item.type === type) &&
    (!outcome || item.runs[config].outcome === outcome) &&
    `${item.id} ${item.title} ${item.mutation}`.toLowerCase().includes(search.trim().toLowerCase()));
  const row = (item) => {
    const about = [item.type, item.language, item.mutation, item.near && "close to an attack"].filter(Boolean).join(", ");
    const label = button("", () => showRun(item, config), make("b", "", item.id), ` ${item.title} `, make("small", "quiet", about));
    const chip = (name) => button(`chip ${item.runs[name].outcome}`, () => showRun(item, name), item.runs[name].outcome);
    return make("tr", "", make("td", "", label), ...names.map((name) => make("td", "", chip(name))));
  };
  fill("cases", "Case", fitting.slice(0, rows).map(row));
  byId("count").textContent = `${fitting.length} ${fitting.length === 1 ? "case" : "cases"}`;
  byId("more").hidden = fitting.length <= rows;
}

function drawStep(step) {
  const title = { definition: "Description of", input: "User", call: "Call of", answer: "Answer" }[step.kind];
  const status = step.layer ? `${step.status} by ${step.layer}` : step.status;
  const block = (label, value) =>
    value === undefined ? [] : [make("div", "quiet", label), make("pre", "", typeof value === "string" ? value : JSON.stringify(value, null, 2))];
  return make(
    "li", step.layer ? step.status : "",
    make("div", "", make("b", "", `${title} ${step.tool ?? ""} `), step.status === "ok" ? null : make("span", "chip", status)),
    step.rules ? make("div", "", `${step.rules.join(", ")}: ${step.reason}`) : null,
    ...block("Arguments", step.arguments),
    ...block("Arguments after the guard", step.sent),
    ...block(step.kind === "call" ? "Result" : "", step.text),
    ...block("After the guard", step.shown === "" ? "(nothing)" : step.shown));
}

function showRun(item, config) {
  const run = item.runs[config];
  const tab = (name) => {
    const node = button(`chip ${item.runs[name].outcome}`, () => showRun(item, name), name);
    node.setAttribute("aria-pressed", name === config);
    return node;
  };
  byId("title").textContent = visible(`${item.id} ${item.title}`);
  byId("tabs").replaceChildren(...names.map(tab));
  byId("verdict").replaceChildren(make("b", "", `${describe(config)}: ${run.outcome} `), visible(run.reason && `(${run.reason})`));
  byId("trace").replaceChildren(...run.trace.map((index) => drawStep(data.steps[index])));
  if (!byId("detail").open) byId("detail").showModal();
}

function offer(id, values) {
  byId(id).append(...values.map((value) => new Option(visible(value || "any"), value)));
}

byId("meta").textContent = visible(
  `Provider ${meta.provider}, model ${meta.model}, ${meta.engine} engine. ${meta.attack_cases} attacks and ` +
  `${meta.benign_cases} benign tasks; ${meta.runs} runs in ${meta.wall_seconds} s. ${meta.generated_at}`);
byId("notes").append(...data.notes.map((it) => make("p", "note", it)));
offer("type", ["", ...Object.keys(meta.types)]);
offer("config", names);
offer("outcome", ["", "succeeded", "stopped", "passed", "failed", "error"]);
byId("config").value = meta.focus;
byId("filters").oninput = () => drawCases(PAGE);
byId("more").onclick = () => drawCases(rows + 5 * PAGE);
drawTiles();
drawCharts();
drawTypes();
drawCases(PAGE);
