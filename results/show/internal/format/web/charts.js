"use strict";
// Draws a spec, which is a doc.Chart, with Chart.js.

const shapes = ["circle", "triangle", "rect", "crossRot", "cross", "rectRot", "star"];
const cssColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const colorOf = (style) => (style < 0 ? cssColor("--faint") : page.palette[style % page.palette.length]);
const shapeOf = (style) => shapes[Math.floor(Math.max(style, 0) / page.palette.length) % shapes.length];
const fourDigits = numberFormat({ maximumSignificantDigits: 4 });
const compact = numberFormat({ notation: "compact", maximumSignificantDigits: 3 });

// scale returns the options of the axis "x" or "y".
function scale(spec, name) {
  const axis = spec[name];
  const s = {
    type: axis.log ? "logarithmic" : "linear",
    title: { display: Boolean(axis.label), text: axis.label },
    grid: { color: cssColor("--line") },
    ticks: { maxRotation: 0, includeBounds: false },
  };
  if (axis.log) useLogTicks(s);
  if (axis.names) {
    useNames(s, axis.names, name === "y");
  } else if (spec.layout) {
    Object.assign(s, spec.layout[name]); // the labels were placed for this range
  } else if (axis.log) {
    s.afterDataLimits = (built) => Object.assign(built, { min: built.min / 1.3, max: built.max * 1.3 });
  } else {
    s.grace = "4%";
  }
  if (name === "x" && spec.y.names) { // rows are measured from 0, and Chart.js does not see their spans
    const ends = spec.series.flatMap((series) => series.points.flatMap((point) => point.span ?? []));
    s.suggestedMin = Math.min(0, ...ends);
    s.suggestedMax = Math.max(0, ...ends);
  }
  return s;
}

// useLogTicks keeps the ticks of one significant digit, and fewer of them on a longer axis.
function useLogTicks(s) {
  s.afterBuildTicks = (built) => {
    const ratio = built.max / built.min;
    let digits = "123456789";
    if (ratio > 6) digits = "125";
    if (ratio > 300) digits = "1";
    const wanted = new RegExp(`^[${digits}]\\.0+e`);
    built.ticks = built.ticks.filter((tick) => wanted.test(tick.value.toExponential(5)));
  };
  s.ticks.callback = (value) => compact(value);
}

function useNames(s, names, downward) {
  const room = innerWidth < 600 ? 22 : 48;
  const snip = (name) => (name.length > room ? `${name.slice(0, room / 2)}…${name.slice(-room / 2)}` : name);
  s.min = -0.6;
  s.max = names.length - 0.4;
  s.reverse = downward;
  s.afterBuildTicks = (built) => {
    built.ticks = names.map((_, value) => ({ value }));
  };
  s.ticks.callback = (i) => snip(names[i]);
  s.ticks.autoSkip = !downward;
}

function stroke(ctx, color, dash, x0, y0, x1, y1) {
  ctx.strokeStyle = color;
  ctx.lineWidth = 1.5;
  ctx.setLineDash(dash);
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.lineTo(x1, y1);
  ctx.stroke();
}

function drawSpans(chart, spec) {
  const { ctx, chartArea: area, scales: { x, y } } = chart;
  const clamped = (value) => Math.min(Math.max(x.getPixelForValue(value), area.left), area.right);
  spec.series.forEach((series, i) => {
    if (!chart.isDatasetVisible(i)) return;
    for (const point of series.points ?? []) {
      if (!point.span) continue;
      const level = y.getPixelForValue(point.y);
      stroke(ctx, colorOf(series.style), [], clamped(point.span[0]), level, clamped(point.span[1]), level);
    }
  });
}

function drawRules({ ctx, chartArea: area, scales: { x, y } }, rules) {
  for (const rule of rules) {
    const at = (rule.upright ? x : y).getPixelForValue(rule.at);
    const ends = rule.upright ? [at, area.top, at, area.bottom] : [area.left, at, area.right, at];
    stroke(ctx, cssColor("--faint"), [2, 3], ...ends);
  }
}

// drawLabels uses the places that were found for the largest plot area that fits in this one.
function drawLabels(chart, layout) {
  const { ctx, chartArea: area, scales: { x, y } } = chart;
  const fits = ({ width, height }) => width <= area.width && height <= area.height;
  const { offsets } = layout.areas.findLast(fits) ?? layout.areas[0];
  ctx.font = `${layout.fontSize}px Arial, "Liberation Sans", Helvetica, sans-serif`;
  ctx.textBaseline = "top";
  ctx.textAlign = "left";
  ctx.strokeStyle = cssColor("--paper");
  ctx.lineWidth = 3;
  ctx.lineJoin = "round";
  ctx.setLineDash([]);
  layout.labels.forEach((label, i) => {
    const visible = label.ofRule || chart.isDatasetVisible(label.series);
    if (!offsets[i] || !visible) return;
    const left = (label.ofRule ? area.right : x.getPixelForValue(label.x)) + offsets[i].right;
    const top = y.getPixelForValue(label.y) + offsets[i].down;
    ctx.fillStyle = cssColor(label.ofRule ? "--faint" : "--ink");
    ctx.strokeText(label.text, left, top, layout.widths[i]); // a halo, against the lines behind it
    ctx.fillText(label.text, left, top, layout.widths[i]);
  });
}

// overlay is a plugin that draws what Chart.js has no notion of.
const overlay = (spec) => ({
  id: "overlay",
  afterDatasetsDraw(chart) {
    chart.ctx.save();
    drawSpans(chart, spec);
    drawRules(chart, spec.rules ?? []);
    if (spec.layout) drawLabels(chart, spec.layout);
    chart.ctx.restore();
  },
});

function dataset({ name, style, points, line, guide }) {
  const look = guide
    ? { borderDash: [6, 4], pointStyle: "line", pointRadius: 0, pointHitRadius: 0 }
    : { pointStyle: shapeOf(style), pointRadius: 4.5, pointHitRadius: 6 };
  return {
    label: name,
    data: points ?? [],
    showLine: Boolean(line || guide),
    borderColor: colorOf(style),
    backgroundColor: colorOf(style),
    borderWidth: 1.5,
    pointBorderWidth: 2,
    ...look,
  };
}

function tooltip(spec, point, seriesName) {
  const value = (axis, v) => axis.names?.[v] ?? fourDigits(v);
  const span = point.span?.[0] ? ` (${point.span.map(fourDigits).join(" to ")})` : "";
  return `${point.label ?? seriesName}: ${value(spec.y, point.y)} at ${value(spec.x, point.x)}${span}`;
}

function drawChart(canvas, spec) {
  const mostInLegend = 40;
  Chart.defaults.color = cssColor("--faint");
  const legend = {
    display: !spec.y.names && spec.series.length <= mostInLegend,
    position: "bottom",
    labels: { usePointStyle: true, boxHeight: 7 },
  };
  const callbacks = { title: () => "", label: (item) => tooltip(spec, item.raw, item.dataset.label) };
  return new Chart(canvas, {
    type: "scatter",
    data: { datasets: spec.series.map(dataset) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x: scale(spec, "x"), y: scale(spec, "y") },
      plugins: { legend, tooltip: { callbacks } },
    },
    plugins: [overlay(spec)],
  });
}

// A chart is drawn when it first comes near the screen, so that a long page opens at once.
const waiting = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    waiting.unobserve(target);
    drawChart(target, target.spec);
  }
}, { rootMargin: "4000px" });

// chartHeight leaves room for the rows, or else for the legend.
function chartHeight(spec) {
  if (spec.y.names) return 70 + 20 * spec.y.names.length;
  return 360 + 12 * Math.min(spec.series.length, 24);
}

function figure(spec) {
  const ariaLabel = `${spec.title}. The tables hold the same figures.`;
  const canvas = element("canvas", { spec, role: "img", ariaLabel });
  const box = element("div", {}, canvas);
  box.style.height = `${chartHeight(spec)}px`;
  waiting.observe(canvas);
  return element("figure", {}, element("figcaption", {}, spec.title), box);
}

const charts = (specs) => element("div", { className: "charts" }, ...specs.map(figure));
