// Lays the page out 390 pixels wide, which is narrower than a window can be, and fills `seen`.

const frame = Object.assign(document.createElement("iframe"), { width: 390, height: 800 });
const html = document.documentElement.cloneNode(true);
document.body.append(frame);
const page = frame.contentDocument;
page.documentElement.replaceWith(html);

const all = (selector) => [...page.querySelectorAll(selector)];
const isInView = (cell) => cell.offsetWidth > 0 && cell.getBoundingClientRect().right <= 390;
window.seen = {
  cellsInView: all("#scores td.number").filter(isInView).length,
  scrolls: all("html, .scrolls").filter((box) => box.scrollWidth > box.clientWidth).length,
  brokenNames: all("#scores td.name").filter((cell) => cell.offsetHeight > 30).length,
};
