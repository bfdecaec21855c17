// Pointing at a name in a legend picks out its line, and pressing names keeps theirs picked out.
for (const figure of all(".figure")) {
  const names = all(".legend button", figure);
  const pickOut = pointed => {
    const chosen = new Set(names.filter(name => name === pointed || name.ariaPressed === "true").map(name => name.value));
    for (const mark of all("[data-series]", figure)) {
      mark.classList.toggle("faded", chosen.size > 0 && !chosen.has(mark.dataset.series));
    }
  };
  for (const name of names) {
    name.onpointerenter = () => pickOut(name);
    name.onpointerleave = () => pickOut(null);
    name.onclick = () => {
      name.ariaPressed = String(name.ariaPressed !== "true");
      pickOut(null);
    };
  }
}

const tip = document.body.appendChild(make("div", { className: "tip", role: "tooltip", hidden: true }));
const pointsOf = chart => all(".point", chart);

function explain(point) {
  tip.hidden = !point;
  if (!point) return;
  tip.textContent = point.getAttribute("aria-label");
  const { left, width, top } = point.lastElementChild.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = `${scrollX + Math.max(4, Math.min(room, left + (width - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${scrollY + top - tip.offsetHeight - 8}px`;
}

// A point is smaller than a finger, so the nearest one within reach answers.
function pointNear(chart, { clientX: x, clientY: y }) {
  const distances = pointsOf(chart).map(point => {
    const box = point.lastElementChild.getBoundingClientRect();
    return { point, far: Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0)) };
  });
  return distances.filter(({ far }) => far < 20).sort((a, b) => a.far - b.far)[0]?.point;
}

for (const chart of all(".chart > svg")) {
  for (const title of all("g > title", chart)) {
    const point = title.parentElement;
    point.classList.add("point");
    point.setAttribute("role", "img");
    point.setAttribute("aria-label", title.textContent);
    chart.setAttribute("role", "group");
    title.remove();
  }

  pointsOf(chart).forEach((point, place) => point.setAttribute("tabindex", place ? -1 : 0));
  chart.onpointermove = chart.onclick = event => explain(pointNear(chart, event));
  chart.onpointerleave = event => event.pointerType === "touch" || explain(null);

  // Tab stops once in each chart, and the arrow keys go from point to point.
  chart.parentElement.addEventListener("focusin", event => explain(event.target.closest(".point")));
  chart.parentElement.addEventListener("focusout", () => explain(null));
  chart.onkeydown = event => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const points = pointsOf(chart);
    if (event.key === "Escape") explain(null);
    if (!step) return;
    event.preventDefault();
    points.at((points.indexOf(event.target) + step) % points.length).focus();
  };
}
