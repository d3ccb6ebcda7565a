const RING = "M12 3a9 9 0 100 18 9 9 0 000-18z";
const PATHS = {
  overview: "M4 20V11M9.3 20V4M14.7 20v-7M20 20V8",
  events: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  runs: "M6 4a2 2 0 100 4 2 2 0 000-4zM18 16a2 2 0 100 4 2 2 0 000-4zM8 6h7a3 3 0 010 6H9a3 3 0 000 6h7",
  approvals: "M4 13l2.5-8h11L20 13v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  layers: "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5",
  rules: "M12 3l8 3v6c0 4.5-3.5 7.7-8 9-4.5-1.3-8-4.5-8-9V6zM9 12l2 2 4-4.5",
  paths: "M3 6h6l2 2.5h10V19H3z",
  checklists: "M4 7l1.5 1.5 3-3M4 16l1.5 1.5 3-3M12 7h8M12 16h8",
  drafts: "M9.5 20.5h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  try: "M3 5h18v14H3zM7 10l3 2.2-3 2.2M13 15h4",
  skills: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  tokens: "M13 3L5 13.5h6L10.5 21 19 10h-6z",
  machines: "M5 5h14v11H5zM2.5 19.5h19",
  good: `${RING}M8.5 12.2l2.4 2.4 4.6-5`,
  bad: `${RING}M5.7 5.7l12.6 12.6`,
  ask: `${RING}M9.5 9.7a2.5 2.5 0 114 2c-.9.6-1.5 1-1.5 1.9M12 16.6h.01`,
  warn: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3h.01",
  plain: `${RING}M12 11v5M12 8h.01`,
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20c1-6.5 14-6.5 15 0",
  answer: "M4 5h16v11h-9l-4.5 4v-4H4z",
  result: "M19 5v8H5M9.5 8.5L5 13l4.5 4.5",
  lock: "M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 017 0v3",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  arrow: "M5 12h14M14 7l5 5-5 5",
  refresh: "M19.5 13.5a7.6 7.6 0 11-1.8-6.5L20 9.5M20 4.5v5h-5",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
