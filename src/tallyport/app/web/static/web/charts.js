// Draws each <canvas data-chart="ID"> from the JSON script with that id:
// {type: "line" | "bar", labels, series: [{label, values, colours?}], unit?: "percent", stacked?, across?}
const COLOURS = ["#0f6b66", "#e0a526", "#2257a5", "#b3261e", "#7a5aa6", "#5a6b74"];

function draw(canvas) {
  const chart = JSON.parse(document.getElementById(canvas.dataset.chart).textContent);
  const style = chart.unit === "percent" ? "percent" : "decimal";
  const format = (options) => new Intl.NumberFormat(document.documentElement.lang, { style, ...options });
  const short = format({ notation: "compact", maximumFractionDigits: 1 });
  const exact = format({ maximumFractionDigits: 2 });
  const size = (value) => (Array.isArray(value) ? value[1] - value[0] : value);
  const values = { stacked: chart.stacked, beginAtZero: true, border: { display: false }, grid: { color: "#eaeff1" }, ticks: { maxTicksLimit: 6, callback: (value) => short.format(value) } };
  const labels = { stacked: chart.stacked, grid: { display: false }, ticks: chart.across || chart.labels.length < 8 ? { autoSkip: false } : { maxRotation: 0, autoSkipPadding: 16 } };
  new Chart(canvas, {
    type: chart.type,
    data: {
      labels: chart.labels,
      datasets: chart.series.map((series, index) => ({
        label: series.label,
        data: series.values,
        backgroundColor: series.colours ?? COLOURS[index % COLOURS.length],
        borderColor: COLOURS[index % COLOURS.length],
        borderWidth: chart.type === "line" ? 2 : 0,
        borderRadius: 3,
        maxBarThickness: 44,
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: chart.across ? "y" : "x",
      scales: chart.across ? { x: values, y: labels } : { x: labels, y: values },
      plugins: {
        legend: { display: chart.series.length > 1, position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } },
        tooltip: { callbacks: { label: (item) => `${item.dataset.label}: ${exact.format(size(item.raw))}` } },
      },
    },
  });
}

Chart.defaults.font.family = "Inter, system-ui, sans-serif";
Chart.defaults.color = "#5a6b74";
await document.fonts.ready;
document.querySelectorAll("canvas[data-chart]").forEach(draw);
