"use strict";
// Elements, figures and tables, which the other scripts build on.

const $ = (selector) => document.querySelector(selector);

// Every text reaches the page through append, as text, and never as markup.
function element(tag, properties, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children);
  return e;
}

const note = (text) => element("p", { className: "note" }, text);

const numberFormat = (options) => new Intl.NumberFormat("en", options).format;
const decimals = (count) => numberFormat({ minimumFractionDigits: count, maximumFractionDigits: count });
const whole = decimals(0);
const oneDecimal = decimals(1);
const threeDigits = numberFormat({ maximumSignificantDigits: 3 });

// table lays out only the first rows, and more on request. format turns a row into texts or cells.
function table(header, rows, { words = [], format = (row) => row, label = "" } = {}) {
  const batchSize = 200;
  const align = (column) => (words.includes(column) ? "words" : "");
  const body = element("tbody", {});
  const more = element("button", { type: "button", onclick: showMore });
  function showMore() {
    for (const row of rows.slice(body.rows.length, body.rows.length + batchSize)) {
      body.append(tableRow(format(row), align));
    }
    more.hidden = body.rows.length === rows.length;
    more.textContent = `Show more (${body.rows.length} of ${rows.length})`;
  }
  showMore();
  const headings = header.map((name, column) => element("th", { scope: "col", className: align(column) }, name));
  const head = element("thead", {}, element("tr", {}, ...headings));
  const scroll = element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: label || "Table" });
  scroll.append(element("table", {}, head, body));
  return element("div", {}, scroll, more);
}

function tableRow(cells, align) {
  const longestUnwrapped = 44;
  const bad = cells.some((cell) => ["failed", "regressed", "lost", "grew"].includes(cell));
  const row = element("tr", { className: bad ? "bad" : "" });
  cells.forEach((cell, column) => {
    if (cell instanceof Node) {
      row.append(cell);
      return;
    }
    const className = align(column) + (cell.length > longestUnwrapped ? " long" : "");
    row.append(element("td", { className }, cell));
  });
  return row;
}

function section({ title, header, rows, words, notes }, folded = false) {
  const parts = notes.map(note);
  if (rows) parts.unshift(table(header, rows, { words: words ?? [], label: title }));
  if (folded) return element("details", {}, element("summary", {}, `${title} (${rows?.length ?? 0})`), ...parts);
  if (title) parts.unshift(element("h3", {}, title));
  return element("div", {}, ...parts);
}
