// Sorts the table of scores by the column whose heading is pressed, and in reverse the next time.

const table = document.querySelector("#scores table");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  const text = (row) => row.cells[heading.cellIndex].textContent.trim();
  // Empty cells go last either way: having no score is not having the lowest.
  const compare = (one, other) =>
    (one === "") - (other === "") || direction * collator.compare(one, other);
  const sorted = [...rows].sort((one, other) => compare(text(one), text(other)));
  table.tBodies[0].append(...sorted);
  for (const each of headings) {
    each.ariaSort = null;
  }
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
}

for (const heading of headings) {
  heading.querySelector("button").addEventListener("click", () => sortBy(heading));
}
sortBy(headings[0]);
