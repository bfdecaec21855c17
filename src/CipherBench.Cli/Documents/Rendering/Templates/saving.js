function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Text that a spreadsheet would run as a formula gets an apostrophe, and the byte-order mark tells it that this is UTF-8.
function csvOf(rows) {
  const field = value => typeof value !== "string" ? String(value ?? "")
    : `"${value.replace(/^[=+@\t\r]|^-(?![\d.,]+$)/, "'$&").replaceAll('"', '""')}"`;
  return `\uFEFF${rows.map(row => row.map(field).join()).join("\r\n")}\r\n`;
}

const shown = parts => [...parts].filter(part => !part.hidden);
const textOf = cell => cell.textContent.trim();
const captionOf = figure => textOf(figure.querySelector("figcaption"));
const shownRows = figure => shown(all("tbody tr", figure));

// A column that has a unit is given twice: as it is shown, and exactly.
function tableAsCsv(figure) {
  const columns = shown(all("th", figure)).flatMap(header => {
    const cells = shownRows(figure).map(row => row.cells[header.cellIndex]);
    const written = [textOf(header), ...cells.map(textOf)];
    const exact = cells.map(cell => "sort" in cell.dataset ? Number(cell.dataset.sort) : null);
    return header.dataset.unit ? [written, [`${textOf(header)} (${header.dataset.unit})`, ...exact]] : [written];
  });
  return csvOf(columns[0].map((_, row) => columns.map(column => column[row])));
}

function tableAsMarkdown(figure) {
  const escape = text => text.replace(/[\\`*_[\]<>|~&$#@]|:(?=\/\/)|(?<=www)\./g, "\\$&");
  const line = texts => `| ${texts.join(" | ")} |`;
  const written = cells => line(shown(cells).map(textOf).map(escape));
  const headers = shown(all("th", figure));
  return [
    `**${escape(captionOf(figure))}**`,
    "",
    written(headers),
    line(headers.map(header => header.matches(".right") ? "---:" : "---")),
    ...shownRows(figure).map(row => written(row.cells)),
    ...all(".note", figure).flatMap(note => ["", escape(textOf(note))]),
    "",
  ].join("\n");
}

// On the page, a chart's own legend and conditions are cropped away.
function chartAsSvg(chart) {
  const svg = chart.firstElementChild.cloneNode(true);
  const paper = svg.querySelector("rect.alone");
  const width = paper.getAttribute("width");
  const height = paper.getAttribute("height");
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) svg.setAttribute(name, value);
  return new XMLSerializer().serializeToString(svg);
}

const saver = (part, label, extension, type, write) =>
  button(label, () => download(`${part.dataset.file}.${extension}`, type, write(part)));
const offer = (part, ...buttons) => part.append(make("p", { className: "save" }, ...buttons));

for (const figure of all(".table")) {
  // The LaTeX was written for the whole table, so it can't follow a selection.
  const latex = saver(figure, "Save LaTeX", "tex", "application/x-tex", () => figure.dataset.latex);
  offer(
    figure,
    button("Copy as Markdown", () => navigator.clipboard.writeText(tableAsMarkdown(figure))),
    saver(figure, "Save CSV", "csv", "text/csv", tableAsCsv),
    ...figure.matches(".narrowable") ? [] : [latex]);
}

for (const chart of all(".chart")) offer(chart, saver(chart, "Save SVG", "svg", "image/svg+xml", chartAsSvg));
