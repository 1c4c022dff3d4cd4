// Folds and searches the rows of a strategy's page. They come in order, each parent before its children.

/**
 * @typedef {object} Row
 * @property {HTMLElement} element
 * @property {Row | undefined} parent
 * @property {string} word
 * @property {boolean} open
 * @property {boolean} wanted Whether the row is a match of the search, or on the way to one.
 */

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const report = /** @type {HTMLElement} */ (document.getElementById("status"));

/** @type {Row[]} */
const rows = [];
/** @type {Row[]} */
const path = [];
for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".row"))) {
  path.length = Number(element.dataset.depth);
  const word = (element.dataset.word ?? "").toLowerCase();
  const row = { element, parent: path.at(-1), word, open: false, wanted: true };
  rows.push(row);
  path.push(row);
  element.addEventListener("click", () => toggle(row));
}

/** @returns {void} */
function draw() {
  for (const { element, parent, open, wanted } of rows) {
    element.hidden = !wanted || (parent !== undefined && (!parent.open || Boolean(parent.element.hidden)));
    if (element instanceof HTMLButtonElement) element.setAttribute("aria-expanded", String(open));
  }
}

/**
 * Opening a row shows all its branches, whatever the search.
 * @param {Row} row
 * @returns {void}
 */
function toggle(row) {
  row.open = !row.open;
  for (const other of rows) other.wanted ||= other.parent === row;
  draw();
}

/**
 * Shows the ways to the words that start with `text` or, if it is empty, the whole tree.
 * @param {string} text
 * @param {boolean} unfolded
 * @returns {void}
 */
function show(text, unfolded) {
  let matches = 0;
  for (const row of rows) {
    const isMatch = text !== "" && row.word.startsWith(text);
    row.element.classList.toggle("match", isMatch);
    row.open = unfolded || row.parent === undefined;
    row.wanted = text === "" || isMatch;
    matches += Number(isMatch);
    for (let above = row.parent; isMatch && above; above = above.parent) above.open = above.wanted = true;
  }
  report.textContent = text === "" ? "" : `${matches} found`;
  draw();
}

search.addEventListener("input", () => show(search.value.trim().toLowerCase().normalize(), false));
for (const id of ["fold", "unfold"]) {
  document.getElementById(id)?.addEventListener("click", () => {
    search.value = "";
    show("", id === "unfold");
  });
}
show("", false);
