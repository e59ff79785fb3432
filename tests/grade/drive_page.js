// Uses the report as a reader would, and notes what it sees in `seen`.

const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
const students = () => texts("#scores tbody th");

function press(name) {
  const buttons = [...document.querySelectorAll("#scores button")];
  buttons.find((button) => button.textContent === name).click();
  return { students: students(), order: document.querySelector("[aria-sort]").ariaSort };
}

const links = [...document.links];
window.seen = {
  atFirst: students(),
  byScore: press("Score"),
  byScoreAgain: press("Score"),
  chart: texts(".chart .measure strong"),
  barIsDrawn: document.querySelector(".bar")?.offsetWidth > 0,
  games: [...document.querySelectorAll(".input")].map((input) =>
    [...input.querySelectorAll("samp")].map((line) => `${line.textContent}\n`).join(""),
  ),
  got: texts(".rows .failed"),
  marked: texts("mark").length > 0,
  faultyLines: [...document.querySelectorAll(".source .marked")].map((row) =>
    [...row.querySelectorAll("th, code, mark")].map((part) => part.textContent),
  ),
  injected: texts("img, b").length + Number("injected" in window),
  linksLead: links.length > 0 && links.every((link) => document.querySelector(link.hash)),
  fetched: performance.getEntriesByType("resource").length,
};
