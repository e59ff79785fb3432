// Leaves `seen` as JSON in place of the page.
// With `<` spelled as an escape, nothing in it can end the element.
const result = Object.assign(document.createElement("script"), { type: "application/json" });
result.textContent = JSON.stringify(window.seen).replaceAll("<", "\\u003c");
document.body.replaceChildren(result);
