"use strict";

const $ = (selector) => document.querySelector(selector);
const note = (text) => element("p", { className: "note" }, text);
const fixed = (places) => new Intl.NumberFormat("en", { minimumFractionDigits: places, maximumFractionDigits: places }).format;
const three = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
const pageSize = 200;

// table lays out only the first rows, and more on request.
function table(header, rows, { words = [], format = (row) => row, label = "" } = {}) {
  const align = (column) => (words.includes(column) ? "words" : "");
  const body = element("tbody", {});
  const more = element("button", { type: "button" });
  more.onclick = () => {
    for (const row of rows.slice(body.rows.length, body.rows.length + pageSize).map(format)) {
      const bad = row.some((cell) => ["failed", "regressed", "lost", "grew"].includes(cell));
      body.append(element("tr", { className: bad ? "bad" : "" }, ...row.map((cell, column) =>
        cell instanceof Node ? cell : element("td", { className: align(column) + (cell.length > 44 ? " long" : "") }, cell))));
    }
    more.hidden = body.rows.length === rows.length;
    more.textContent = `Show more (${body.rows.length} of ${rows.length})`;
  };
  more.onclick();
  const head = element("tr", {}, ...header.map((name, column) => element("th", { scope: "col", className: align(column) }, name)));
  const scroll = element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: label || "Table" }, element("table", {}, element("thead", {}, head), body));
  return element("div", {}, scroll, more);
}

function sheets(all, folded = () => false) {
  return (all ?? []).map((sheet) => {
    const parts = [...(sheet.rows ? [table(sheet.header, sheet.rows, { words: sheet.words ?? [], label: sheet.title })] : []), ...(sheet.notes ?? []).map(note)];
    if (folded(sheet)) return element("details", {}, element("summary", {}, `${sheet.title} (${sheet.rows?.length ?? 0})`), ...parts);
    return element("div", {}, ...(sheet.title ? [element("h3", {}, sheet.title)] : []), ...parts);
  });
}

function fill(id, panel, folded) {
  const body = $(`#${id} .body`);
  body.querySelectorAll("canvas").forEach((canvas) => Chart.getChart(canvas)?.destroy());
  body.replaceChildren(charts(panel?.charts), ...sheets(panel?.sheets, folded));
  $(`#${id}`).hidden = !panel?.charts?.length && !panel?.sheets?.length;
}

const view = () => page.views[$("#view").selectedIndex];

function choose() {
  const link = Number((10 ** $("#link").value).toPrecision(2));
  const options = (view().options ?? [])
    .filter((o) => o.encode_mb_s >= $("#min-encode").value && o.decode_mb_s >= $("#min-decode").value)
    .map((o) => ({ ...o, parts: [1e3 / o.encode_mb_s, (1e3 * o.ratio) / link, 1e3 / o.decode_mb_s] }));
  const total = (o) => o.parts[0] + o.parts[1] + o.parts[2];
  $("#choose").hidden = !view().options;
  $("#link-speed").value = $("#link").ariaValueText = `${three(link)} MB/s (${three(8 * link)} Mbit/s)`;
  const smallest = options[0];
  options.sort((a, b) => total(a) - total(b));
  $("#answer").textContent = smallest ? `Fastest on this link: ${options[0].plugin}. Smallest: ${smallest.plugin}.` : "No coder is that fast.";
  $("#options").replaceChildren(
    table(["coder", "ms per MB", "encode", "transfer", "decode", "size"],
      options.slice(0, 8).map((o) => [o.plugin, three(total(o)), ...o.parts.map(three), `${fixed(1)(100 * o.ratio)}%`]), { words: [0], label: "Coders by total time" }),
    note(`Lower is better. Sending the data as it is takes ${three(1e3 / link)} ms per MB.`));
}

// The columns of a view's cells. better says which way, for those that the heat map offers.
const columns = [
  { name: "plugin", text: (i) => view().plugins[i] },
  { name: "file", text: (i) => view().files[i] },
  { name: "status", text: String },
  { name: "bytes", format: fixed(0) },
  { name: "bits/symbol", format: fixed(4), better: -1 },
  { name: "encode MB/s", format: three, better: 1 },
  { name: "decode MB/s", format: three, better: 1 },
  { name: "memory MB", format: ((tenths) => (bytes) => tenths(bytes / 1e6))(fixed(1)), better: -1 },
  { name: "remark", text: String },
];
const shown = (value, column) => (value === null ? "" : (columns[column].text ?? columns[column].format)(value));
const order = { column: -1, direction: 1 };

function filtered() {
  const terms = $("#filter").value.toLowerCase().split(/\s+/);
  return view().cells.filter((cell) => {
    const text = [0, 1, 2, 8].map((column) => shown(cell[column], column)).join(" ").toLowerCase();
    return terms.every((term) => text.includes(term));
  });
}

function showCells() {
  const cells = filtered(), { column, direction } = order, byName = new Intl.Collator("en", { numeric: true }).compare;
  if (columns[column]?.text) cells.sort((a, b) => direction * byName(shown(a[column], column), shown(b[column], column)));
  if (columns[column]?.format) cells.sort((a, b) => (a[column] === null) - (b[column] === null) || direction * (a[column] - b[column]));
  if (column < 0) cells.sort((a, b) => (b[2] === "failed") - (a[2] === "failed"));
  const sorters = columns.map(({ name }, i) => element("button", {
    type: "button",
    onclick() {
      Object.assign(order, { column: i, direction: i === column ? -direction : 1 });
      showCells();
      $("#cells").querySelectorAll("th button")[i].focus();
    },
  }, name.replace("symbol", view().kind)));
  $("#cells").replaceChildren(element("h3", {}, `${fixed(0)(cells.length)} of ${fixed(0)(view().cells.length)} cells`),
    table(sorters, cells, { words: [0, 1, 2, 8], format: (cell) => cell.map(shown), label: "Cells" }));
  if (column >= 0) sorters[column].parentNode.ariaSort = direction > 0 ? "ascending" : "descending";
}

// showHeat shades each file on its own, since files differ more than coders do.
function showHeat() {
  const mostFiles = 30, column = Number($("#measure").value), cells = filtered();
  const all = [...new Set(cells.map((cell) => cell[1]))].sort((a, b) => a - b), files = all.slice(0, mostFiles);
  const rows = new Map(), ranges = new Map(files.map((file) => [file, [Infinity, -Infinity]]));
  const level = (cell) => Math.log(cell[column] + (column === 7 ? 1e6 : 0.01));
  const ranked = (cell) => cell[column] !== null && /^coded/.test(cell[2]);
  for (const cell of cells.filter((c) => ranges.has(c[1]))) {
    rows.set(cell[0], (rows.get(cell[0]) ?? new Map()).set(cell[1], cell));
    const [lo, hi] = ranges.get(cell[1]);
    if (ranked(cell)) ranges.set(cell[1], [Math.min(lo, level(cell)), Math.max(hi, level(cell))]);
  }
  const tile = (cell) => {
    if (!cell) return "";
    if (["failed", "skipped"].includes(cell[2])) return element("td", { title: cell[8], className: cell[2] }, cell[2]);
    const td = element("td", {}, shown(cell[column], column)), [lo, hi] = ranges.get(cell[1]);
    const share = hi > lo ? (level(cell) - lo) / (hi - lo) : 0.5;
    if (ranked(cell)) td.style.background = `rgb(0 114 178 / ${0.04 + 0.56 * (columns[column].better > 0 ? share : 1 - share)})`;
    return td;
  };
  $("#heat").replaceChildren(
    table(["plugin", ...files.map((file) => element("span", { title: view().files[file] }, view().files[file]))], [...rows],
      { words: [0], format: ([plugin, own]) => [view().plugins[plugin], ...files.map((file) => tile(own.get(file)))], label: "Heat map" }),
    note(`Stronger blue is better (${columns[column].better > 0 ? "higher" : "lower"}), among the coders on each file.` +
      (all.length > mostFiles ? ` These are ${mostFiles} of ${all.length} files; filter to see others.` : "")));
}

function render() {
  const v = page.views && view();
  fill("changes", page.changes);
  fill("history", { charts: page.history });
  fill("coders", { charts: v?.tradeoff });
  fill("limit", v?.limit);
  fill("curves", page.curves);
  fill("origins", { sheets: page.origins }, (sheet) => sheet.header[0] !== "fact");
  $("#coders").hidden = !v?.ranking[0].rows;
  $("#files").hidden = !v;
  if (v) {
    $("#ranking").replaceChildren(...sheets(v.ranking));
    choose();
    showHeat();
    showCells();
  }
  $("nav").replaceChildren(...[...document.querySelectorAll("section:not([hidden])")].map((s) => element("a", { href: `#${s.id}` }, s.firstElementChild.textContent)));
}

$("#view").append(...(page.views ?? []).map((v) => element("option", {}, v.name)));
$("#pick").hidden = $("#view").length < 2;
columns.forEach(({ name, better }, value) => better && $("#measure").append(element("option", { value }, name)));
$("#view").onchange = matchMedia("(prefers-color-scheme: dark)").onchange = render;
$("#link").oninput = $("#min-encode").oninput = $("#min-decode").oninput = choose;
$("#measure").onchange = showHeat;
$("#filter").oninput = () => (showHeat(), showCells());
render();
