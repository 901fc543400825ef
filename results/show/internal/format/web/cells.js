"use strict";
// The table of a view's cells, and its heat map.

// A column shows one field of a cell, as words or as a figure. The heat map offers those that say
// which way is better. It shades by logarithms, and takes differences far below floor for none.
const columns = [
  { field: "plugin", name: "plugin", words: (index, view) => view.plugins[index] },
  { field: "file", name: "file", words: (index, view) => view.files[index] },
  { field: "status", name: "status", words: String },
  { field: "bytes", name: "bytes", figure: whole },
  { field: "bits", name: "bits/symbol", figure: decimals(4), better: "lower", floor: 0.01 },
  { field: "encode", name: "encode MB/s", figure: threeDigits, better: "higher", floor: 0.01 },
  { field: "decode", name: "decode MB/s", figure: threeDigits, better: "higher", floor: 0.01 },
  { field: "memory", name: "memory MB", figure: (bytes) => oneDecimal(bytes / 1e6), better: "lower", floor: 1e6 },
  { field: "remark", name: "remark", words: String },
];
const wordColumns = columns.filter((column) => column.words);
const order = { column: null, sign: 1 };

function cellText(view, cell, column) {
  const value = cell[column.field];
  if (value === undefined) return "";
  return column.words ? column.words(value, view) : column.figure(value);
}

function filteredCells(view) {
  const terms = $("#filter").value.toLowerCase().split(/\s+/);
  return view.cells.filter((cell) => {
    const text = wordColumns.map((column) => cellText(view, cell, column)).join(" ").toLowerCase();
    return terms.every((term) => text.includes(term));
  });
}

// comparator puts failed cells first until a column is chosen, and missing figures last.
function comparator(view, { column, sign }) {
  if (!column) return (a, b) => (b.status === "failed") - (a.status === "failed");
  if (column.words) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return (a, b) => sign * compare(cellText(view, a, column), cellText(view, b, column));
  }
  const { field } = column;
  return (a, b) => (field in b) - (field in a) || sign * (a[field] - b[field]);
}

function showCells(view) {
  const cells = filteredCells(view).sort(comparator(view, order));
  const buttons = columns.map((column) => sortButton(view, column));
  const words = wordColumns.map((column) => columns.indexOf(column));
  const format = (cell) => columns.map((column) => cellText(view, cell, column));
  $("#cells").replaceChildren(
    element("h3", {}, `${whole(cells.length)} of ${whole(view.cells.length)} cells`),
    table(buttons, cells, { words, format, label: "Cells" }),
  );
  if (order.column) {
    buttons[columns.indexOf(order.column)].parentNode.ariaSort = order.sign > 0 ? "ascending" : "descending";
  }
}

function sortButton(view, column) {
  function onclick() {
    order.sign = order.column === column ? -order.sign : 1;
    order.column = column;
    showCells(view);
    $("#cells [aria-sort] button").focus(); // the button that was pressed has been replaced
  }
  return element("button", { type: "button", onclick }, column.name.replace("symbol", view.kind));
}

function showHeat(view) {
  const mostFiles = 30;
  const column = columns.find(({ field }) => field === $("#measure").value);
  const cells = filteredCells(view);
  const allFiles = [...new Set(cells.map((cell) => cell.file))].sort((a, b) => a - b);
  const files = allFiles.slice(0, mostFiles);
  const shown = cells.filter((cell) => files.includes(cell.file));
  const plugins = [...new Set(shown.map((cell) => cell.plugin))];
  const tilesByFile = files.map((file) => heatTiles(view, column, shown.filter((cell) => cell.file === file)));

  const headings = files.map((file) => element("span", { title: view.files[file] }, view.files[file]));
  const format = (plugin) => [view.plugins[plugin], ...tilesByFile.map((tiles) => tiles.get(plugin) ?? "")];
  let legend = `Stronger blue is better (${column.better}), among the coders on each file.`;
  if (allFiles.length > mostFiles) {
    legend += ` These are ${mostFiles} of ${allFiles.length} files; filter to see others.`;
  }
  const map = table(["plugin", ...headings], plugins, { words: [0], format, label: "Heat map" });
  $("#heat").replaceChildren(map, note(legend));
}

// heatTiles returns a tile for each plugin on one file. Each file has its own scale,
// since files differ more than coders do.
function heatTiles(view, column, cells) {
  const ranked = (cell) => column.field in cell && cell.status.startsWith("coded");
  const level = (cell) => Math.log(cell[column.field] + column.floor);
  const levels = cells.filter(ranked).map(level);
  const lowest = Math.min(...levels);
  const highest = Math.max(...levels);
  function tile(cell) {
    if (["failed", "skipped"].includes(cell.status)) {
      return element("td", { title: cell.remark ?? "", className: cell.status }, cell.status);
    }
    const td = element("td", {}, cellText(view, cell, column));
    if (ranked(cell)) {
      const share = highest > lowest ? (level(cell) - lowest) / (highest - lowest) : 0.5;
      const merit = column.better === "higher" ? share : 1 - share;
      td.style.background = `rgb(0 114 178 / ${0.04 + 0.56 * merit})`;
    }
    return td;
  }
  return new Map(cells.map((cell) => [cell.plugin, tile(cell)]));
}
