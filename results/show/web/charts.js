"use strict";

const page = JSON.parse(document.getElementById("data").textContent);
const shapes = ["circle", "triangle", "rect", "crossRot", "cross", "rectRot", "star"];
const cssColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const colorOf = (style) => (style < 0 ? cssColor("--faint") : page.palette[style % page.palette.length]);
const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

// Every text reaches the page through append, as text, and never as markup.
function element(tag, properties, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children);
  return e;
}

function scale(axis, rules, upright) {
  const s = {
    type: axis.log ? "logarithmic" : "linear",
    title: { display: Boolean(axis.label), text: axis.label },
    grid: { color: cssColor("--line") },
    ticks: { maxRotation: 0 },
    grace: axis.log ? 0 : "4%",
  };
  if (axis.log) {
    s.afterDataLimits = (built) => Object.assign(built, { min: built.min / 1.3, max: built.max * 1.3 });
    s.afterBuildTicks = (built) => {
      const firsts = built.max / built.min > 300 ? "1" : built.max / built.min > 6 ? "125" : "123456789";
      built.ticks = built.ticks.filter((tick) => /^\d(\.0+)?e/.test(tick.value.toExponential(5)) && firsts.includes(tick.value.toExponential(0)[0]));
    };
    s.ticks.callback = (value) => brief.format(value);
  }
  if (axis.names) {
    const room = innerWidth < 600 ? 22 : 48;
    Object.assign(s, { min: -0.6, max: axis.names.length - 0.4, reverse: !upright });
    s.afterBuildTicks = (built) => (built.ticks = axis.names.map((_, value) => ({ value })));
    s.ticks.callback = (i) => (axis.names[i].length > room ? axis.names[i].slice(0, room / 2) + "…" + axis.names[i].slice(-room / 2) : axis.names[i]);
    s.ticks.autoSkip = upright;
  }
  const across = rules.filter((rule) => Boolean(rule.upright) === upright).map((rule) => rule.at);
  if (across.length) Object.assign(s, { suggestedMin: Math.min(...across), suggestedMax: Math.max(...across) });
  return s;
}

// overlay draws what Chart.js has no notion of: intervals, rules and labels that keep apart.
const overlay = (spec) => ({
  id: "overlay",
  afterDatasetsDraw(chart) {
    const { ctx, chartArea: area, scales: { x, y } } = chart;
    const taken = [], labelled = [];
    const stroke = (color, dash, x0, y0, x1, y1) => {
      Object.assign(ctx, { strokeStyle: color, lineWidth: 1.5 });
      ctx.setLineDash(dash);
      ctx.beginPath();
      ctx.moveTo(x0, y0);
      ctx.lineTo(x1, y1);
      ctx.stroke();
    };
    const write = (text, px, py, color) => {
      const w = ctx.measureText(text).width, h = 12;
      const box = [[6, 3], [6, -h - 2], [-w - 6, -h - 2], [-w - 6, 3]]
        .map(([dx, dy]) => ({ x: px + dx, y: py + dy, w, h }))
        .find((b) => b.x > area.left && b.x + w < area.right && b.y > area.top && b.y + h < area.bottom &&
          !taken.some((o) => b.x < o.x + o.w && o.x < b.x + w && b.y < o.y + o.h && o.y < b.y + h));
      if (!box) return;
      taken.push(box);
      Object.assign(ctx, { fillStyle: color, strokeStyle: cssColor("--paper"), lineWidth: 3, lineJoin: "round" });
      ctx.setLineDash([]);
      ctx.strokeText(text, box.x, box.y); // a halo, against the lines behind it
      ctx.fillText(text, box.x, box.y);
    };
    ctx.save();
    Object.assign(ctx, { font: "11px system-ui, sans-serif", textBaseline: "top", textAlign: "left" });
    spec.series.forEach((series, i) => {
      if (series.guide || !chart.isDatasetVisible(i)) return;
      for (const point of series.points ?? []) {
        const px = x.getPixelForValue(point.x), py = y.getPixelForValue(point.y);
        const end = (value) => Math.min(Math.max(x.getPixelForValue(value), area.left), area.right);
        if (point.span) stroke(colorOf(series.style), [], end(point.span[0]), py, end(point.span[1]), py);
        taken.push({ x: px - 4, y: py - 4, w: 8, h: 8 });
        if (point.label) labelled.push({ ...point, px, py });
      }
    });
    for (const rule of spec.rules ?? []) {
      const at = (rule.upright ? x : y).getPixelForValue(rule.at);
      if (rule.upright) {
        stroke(cssColor("--faint"), [2, 3], at, area.top, at, area.bottom);
      } else {
        stroke(cssColor("--faint"), [2, 3], area.left, at, area.right, at);
        write(rule.label, area.right, at, cssColor("--faint"));
      }
    }
    for (const point of [...labelled.filter((p) => p.front), ...labelled.filter((p) => !p.front && labelled.length <= 20)]) {
      write(point.label, point.px, point.py, cssColor("--ink"));
    }
    ctx.restore();
  },
});

function drawChart(canvas, spec) {
  const rows = spec.y.names, rules = spec.rules ?? [];
  const scales = { x: scale(spec.x, rules, true), y: scale(spec.y, rules, false) };
  if (rows) {
    const ends = spec.series.flatMap((s) => s.points.flatMap((p) => p.span ?? []));
    Object.assign(scales.x, { suggestedMin: Math.min(0, ...ends), suggestedMax: Math.max(0, ...ends) });
  }
  const value = (axis, v) => axis.names?.[v] ?? digits.format(v);
  const describe = ({ raw, dataset }) => `${raw.label ?? dataset.label}: ${value(spec.y, raw.y)} at ${value(spec.x, raw.x)}` +
    (raw.span?.[0] ? ` (${raw.span.map(digits.format).join(" to ")})` : "");
  Chart.defaults.color = cssColor("--faint");
  return new Chart(canvas, {
    type: "scatter",
    data: {
      datasets: spec.series.map((s) => ({
        label: s.name, data: s.points ?? [], showLine: Boolean(s.line || s.guide),
        borderColor: colorOf(s.style), backgroundColor: colorOf(s.style), borderWidth: 1.5, borderDash: s.guide ? [6, 4] : [],
        pointRadius: s.guide ? 0 : 4.5, pointHitRadius: s.guide ? 0 : 6, pointBorderWidth: 2,
        pointStyle: s.guide ? "line" : shapes[Math.floor(Math.max(s.style, 0) / page.palette.length) % shapes.length],
      })),
    },
    options: {
      animation: false, maintainAspectRatio: false, scales,
      plugins: {
        legend: { display: !rows && spec.series.length <= 40, position: "bottom", labels: { usePointStyle: true, boxHeight: 7 } },
        tooltip: { callbacks: { title: () => "", label: describe } },
      },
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

function charts(specs) {
  return element("div", { className: "charts" }, ...(specs ?? []).map((spec) => {
    const canvas = element("canvas", { spec, role: "img", ariaLabel: `${spec.title}. The tables hold the same figures.` });
    const box = element("div", {}, canvas);
    box.style.height = spec.y.names ? `${70 + 20 * spec.y.names.length}px` : `${360 + Math.min(spec.series.length, 24) * 12}px`;
    waiting.observe(canvas);
    return element("figure", {}, element("figcaption", {}, spec.title), box);
  }));
}
