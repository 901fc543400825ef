"use strict";
// Fills the page from its data, a doc.Page, and connects the controls.

const page = JSON.parse($("#data").textContent);
const views = page.views ?? [];
const currentView = () => views[$("#view").selectedIndex];

function fill(id, panel, isFolded = () => false) {
  const body = $(`#${id} .body`);
  for (const canvas of body.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
  const specs = panel?.charts ?? [];
  const sections = panel?.sections ?? [];
  body.replaceChildren(charts(specs), ...sections.map((s) => section(s, isFolded(s))));
  $(`#${id}`).hidden = specs.length + sections.length === 0;
}

function showFiles() {
  showHeat(currentView());
  showCells(currentView());
}

function render() {
  const view = currentView();
  fill("deploy", page.deploy);
  fill("changes", page.changes);
  fill("history", { charts: page.history });
  fill("coders", { charts: view?.tradeoff });
  fill("limit", view?.limit);
  fill("curves", page.curves);
  fill("origins", { sections: page.origins }, (s) => s.header[0] !== "fact");
  $("#coders").hidden = !view?.ranking.rows;
  $("#files").hidden = !view;
  if (view) {
    $("#ranking").replaceChildren(section(view.ranking));
    showChoice(view.choice);
    showFiles();
  }
  const visible = [...document.querySelectorAll("section:not([hidden])")];
  $("nav").replaceChildren(...visible.map((s) => element("a", { href: `#${s.id}` }, s.firstElementChild.textContent)));
}

function setUpControls() {
  $("#view").append(...views.map((view) => element("option", {}, view.name)));
  $("#pick").hidden = views.length < 2;
  $("#view").onchange = render;
  matchMedia("(prefers-color-scheme: dark)").onchange = render;

  const choice = views.find((view) => view.choice)?.choice; // all have the same stops
  if (choice) {
    $("#link").max = choice.links.length - 1;
    $("#link").value = choice.start;
  }
  for (const id of ["#link", "#min-encode", "#min-decode"]) {
    $(id).oninput = () => showChoice(currentView().choice);
  }

  for (const { field, name, better } of columns) {
    if (better) $("#measure").append(element("option", { value: field }, name));
  }
  $("#measure").onchange = () => showHeat(currentView());
  $("#filter").oninput = showFiles;
}

setUpControls();
render();
