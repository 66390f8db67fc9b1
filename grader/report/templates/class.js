"use strict";
const table = document.getElementById("roll");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// "zoe" finds "Zoë".
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const rows = Array.from(table.tBodies[0].rows, (element) => {
  const cells = Array.from(element.cells, (cell) => cell.textContent.trim());
  const text = fold([...cells, element.dataset.also ?? ""].join(" "));
  return { element, cells, text, tags: element.dataset.tags.split(" ") };
});

function show() {
  const words = fold(search.value).split(/\s+/);
  let shown = 0;
  for (const row of rows) {
    const wanted = (!filter.value || row.tags.includes(filter.value)) && words.every((word) => row.text.includes(word));
    if (row.element.hidden === wanted) row.element.hidden = !wanted;
    shown += wanted;
  }
  document.getElementById("shown").value = `${shown} of ${rows.length}`;
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const numeric = "numeric" in heading.dataset;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  const blank = (text) => (numeric ? Number.isNaN(parseFloat(text)) : text === "");
  rows.sort((one, other) => {
    const [a, b] = [one.cells[heading.cellIndex], other.cells[heading.cellIndex]];
    // Empty cells go last in both directions.
    if (blank(a) || blank(b)) return blank(a) - blank(b);
    return ascending ? compare(a, b) : compare(b, a);
  });
  // Emptying the table at once is far quicker than taking its rows out one by one.
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...rows.map((row) => row.element));
}

for (const heading of table.tHead.rows[0].cells) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
search.addEventListener("input", show);
filter.addEventListener("change", show);
// Coming back from a student's page, the browser fills in the controls again without an event.
window.addEventListener("pageshow", show);
document.getElementById("controls").hidden = false;
