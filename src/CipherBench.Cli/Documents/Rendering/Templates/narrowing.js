// One selection, kept in the address, decides the first table, its caption, its chart and the names of their files.
// No figure in that table depends on another row, so each stays true whatever is left out.
const nameIn = cell => cell.firstChild?.textContent.trim() ?? "";

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Draws a bar for each time at the largest size that is shown.
function drawBars(figure, machine) {
  const [WIDTH, LONGEST, LINE, MOST_ROWS] = [288, 160, 13, 16];
  const headers = all("th", figure);
  const cellOf = (row, filter) => row.cells[headers.findIndex(header => header.dataset.filter === filter)];
  const bytesOf = row => Number(cellOf(row, "size").dataset.sort);
  const largest = shownRows(figure).reduce((most, row) => Math.max(most, bytesOf(row)), 0);
  const rows = shownRows(figure).filter(row => bytesOf(row) === largest);
  const columns = shown(headers).filter(header => header.dataset.unit === "ns");
  const timesOf = row => columns.map(column => row.cells[column.cellIndex]).filter(cell => cell.dataset.sort);
  const drawn = rows.slice(0, MOST_ROWS);
  const least = Math.min(...drawn.flatMap(timesOf).map(cell => Number(cell.dataset.sort)));

  const marks = [];
  let y = 0;
  const write = (text, x, more) => marks.push(shape("text", { x, y, fill: "currentColor", ...more }, text));
  const paragraph = (text, more) => text.match(/\S.{0,49}(?=\s|$)|\S{50}/g).forEach(line => {
    y += LINE;
    write(line, 0, more);
  });
  const sizes = [...new Set(drawn.map(row => nameIn(cellOf(row, "size"))))];
  const part = drawn.length < rows.length ? `, the first ${drawn.length} of ${rows.length} rows` : "";
  paragraph(`Speed on ${sizes.join(", ")}${part}. Longer is faster.`, { "font-weight": "bold" });
  for (const row of drawn) {
    const about = ["provider", "kind", ...sizes.length > 1 ? ["size"] : []].map(filter => cellOf(row, filter)).filter(Boolean);
    y += 4;
    paragraph([textOf(cellOf(row, "cipher")), ...about.map(nameIn)].join(", ").replace(" (recommended)", ""));
    for (const cell of timesOf(row)) {
      const width = Math.max(1, LONGEST * least / cell.dataset.sort);
      const fill = headers[cell.cellIndex].dataset.direction === "encrypt" ? "#0072b2" : "#e69f00";
      y += LINE - 1;
      marks.push(shape("rect", { class: "bar", y: y - 8, width, height: 9, fill }));
      write(`${nameIn(cell)} to ${headers[cell.cellIndex].dataset.direction}`, width + 5, { class: "time", "font-size": 10 });
    }
  }
  y += 6;
  paragraph(machine, { "font-size": 10 });
  const box = { width: WIDTH, height: y + 6, viewBox: `0 0 ${WIDTH} ${y + 6}` };
  return shape("svg", { ...box, "font-family": "Arial, Helvetica, sans-serif", "font-size": 11 }, ...marks);
}

function makeNarrowable(figure) {
  const [headers, rows] = [all("th", figure), all("tbody tr", figure)];
  const whole = { caption: captionOf(figure), file: figure.dataset.file };
  const filters = headers.filter(header => header.dataset.filter).map(header => ({
    name: header.dataset.filter,
    title: textOf(header),
    valueOf: row => nameIn(row.cells[header.cellIndex]),
    values: [...new Set(rows.map(row => nameIn(row.cells[header.cellIndex])))],
  }));
  const directions = [...new Set(headers.map(header => header.dataset.direction).filter(Boolean))];
  const direction = { name: "direction", title: "Direction", values: directions };
  const facets = [...filters, direction];
  const chosen = facet => new URLSearchParams(location.search).getAll(facet.name).filter(value => facet.values.includes(value));

  function narrow() {
    const wanted = new Map(facets.map(facet => [facet, chosen(facet)]));
    const allows = (facet, value) => !wanted.get(facet).length || wanted.get(facet).includes(value);
    for (const header of headers) header.hidden = header.dataset.direction !== "" && !allows(direction, header.dataset.direction);
    const times = shown(headers).filter(header => header.dataset.unit === "ns");
    for (const row of rows) {
      const hasTime = times.some(header => row.cells[header.cellIndex].dataset.sort);
      row.hidden = !(hasTime && filters.every(filter => allows(filter, filter.valueOf(row))));
      for (const header of headers) row.cells[header.cellIndex].hidden = header.hidden;
    }

    const words = [...wanted.values()].filter(values => values.length).map(values => values.join(" or ")).join("; ");
    const isEmpty = shownRows(figure).length === 0;
    const caption = words ? `${whole.caption}: ${words}` : whole.caption;
    figure.querySelector("figcaption").textContent = isEmpty ? `No case matches ${words}.` : caption;
    figure.dataset.file = `${whole.file} ${words}`.trim().toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    chart.dataset.file = `${figure.dataset.file}-chart`;
    for (const part of [chart, ...all(".scroll, .note, .save", figure)]) part.hidden = isEmpty;
    if (!isEmpty) chart.firstElementChild.replaceWith(drawBars(figure, textOf(document.querySelector("h1 + p"))));

    reset.hidden = !words;
    for (const box of all("input", panel)) box.checked = wanted.get(facets.find(facet => facet.name === box.name)).includes(box.value);
    for (const menu of menus) menu.classList.toggle("active", menu.querySelector(":checked") !== null);
  }

  function select(query) {
    history.pushState(null, "", `${location.pathname}${query.size ? "?" : ""}${query}`);
    narrow();
  }

  const menus = facets.filter(facet => facet.values.length > 1).map(({ name, title, values }) => {
    const options = values.map(value => make("label", {}, make("input", { type: "checkbox", name, value }), value));
    return make("details", { name: "facet" }, make("summary", {}, title), make("div", {}, ...options));
  });
  const reset = button("Show all", () => select(new URLSearchParams()));
  const panel = make("form", { className: "controls", ariaLabel: "Narrow the table and its chart", autocomplete: "off" }, ...menus, reset);
  const chart = make("figure", { className: "bars" }, shape("svg", {}));
  const explorer = make("div", { className: "explorer" });
  offer(chart, saver(chart, "Save SVG", "svg", "image/svg+xml", () => new XMLSerializer().serializeToString(chart.firstElementChild)));
  figure.replaceWith(explorer);
  explorer.append(panel, figure, chart);

  panel.onchange = () => select(new URLSearchParams(new FormData(panel)));
  panel.onkeydown = event => {
    const menu = event.target.closest("details");
    if (event.key !== "Escape" || !menu) return;
    menu.open = false;
    menu.firstElementChild.focus();
  };
  addEventListener("pointerdown", event => menus.forEach(menu => menu.open &&= menu.contains(event.target)));
  addEventListener("popstate", narrow);
  figure.querySelector("table").addEventListener("sorted", narrow);
  narrow();
}

all(".narrowable").forEach(makeNarrowable);
