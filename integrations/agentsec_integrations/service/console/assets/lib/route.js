// What is shown is in the address, as `#/page?name=value`, so it can be reloaded and shared.

export function queryOf(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const href = (page, values = {}) => `#/${page}${queryOf(values)}`;

export function current() {
  const [, page, query] = location.hash.match(/^#\/(\w+)(\?.*)?$/) ?? [];
  return { page: page ?? "overview", query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Changes some values of the current page. A new filter starts again at the first page of results. */
export function amend(values) {
  const { page, query } = current();
  location.hash = href(page, { ...query, offset: "", ...values });
}

/** Notes values in the address without drawing the page again. */
export function remember(values) {
  const { page, query } = current();
  history.replaceState(null, "", href(page, { ...query, ...values }));
}

export function refresh() {
  dispatchEvent(new Event("refresh"));
}

/** How many rows the address says to skip. */
export const offsetOf = (query) => Math.max(0, Number.parseInt(query.offset, 10) || 0);
