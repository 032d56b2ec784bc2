const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.getElementById("search");
const found = document.getElementById("found");
const menu = document.getElementById("menu");

// SQL is coloured when it is first shown, and only ever written as text.
const KEYWORDS = new Set(`ADD ALL ALTER AND APPLY AS BEGIN BETWEEN BY CASE CATCH CLUSTERED COLLATE COLUMN COLUMNSTORE COMMIT
  CONSTRAINT CREATE CROSS DECLARE DEFAULT DELETE DESC DISTINCT DROP ELSE END EXCEPT EXEC EXECUTE EXISTS FOR FOREIGN FROM FULL
  FUNCTION GO GRANT GROUP HAVING IDENTITY IF IN INCLUDE INDEX INNER INSERT INTERSECT INTO IS JOIN KEY LEFT LIKE MATCHED MERGE
  NONCLUSTERED NOT NULL OFF ON OPTION OR ORDER OUTER OUTPUT OVER PARTITION PRIMARY PROCEDURE REFERENCES RETURN RETURNS RIGHT ROLE
  ROLLBACK SCHEMA SELECT SET TABLE THEN THROW TO TOP TRANSACTION TRY UNION UNIQUE UPDATE USE USING VALUES VIEW WHEN WHERE
  WHILE WITH`.split(/\s+/));
const TOKEN = /(--.*|\/\*[^]*?\*\/)|(N?'[^']*(?:''[^']*)*')|(@+[\p{L}\w]+)|\[[^\]]*(?:\]\][^\]]*)*\]|"[^"]*"|([\p{L}\w#]+)/gu;

function colour(pre) {
  const text = pre.textContent;
  const parts = new DocumentFragment();
  let done = 0;
  for (const token of text.matchAll(TOKEN)) {
    const [whole, comment, string, variable, word = ""] = token;
    const kind = comment ? "comment" : string ? "string" : variable ? "variable" : KEYWORDS.has(word.toUpperCase()) && "keyword";
    if (kind) {
      parts.append(text.slice(done, token.index), Object.assign(document.createElement("span"), {className: kind, textContent: whole}));
      done = token.index + whole.length;
    }
  }
  parts.append(text.slice(done));
  pre.replaceChildren(parts);
  pre.classList.remove("sql");
}
const colourShown = root => all("pre.sql", root).filter(pre => pre.closest("details").open).forEach(colour);
addEventListener("toggle", event => colourShown(event.target), true);

function unfold(element) {
  for (let section = element.closest("details"); section; section = section.parentElement.closest("details")) {
    section.open = true;
  }
}

function openMenu(isOpen) {
  menu.setAttribute("aria-expanded", isOpen);
}
menu.addEventListener("click", () => openMenu(menu.getAttribute("aria-expanded") !== "true"));

function follow(hash) {
  const target = document.getElementById(hash.slice(1)) ?? document.getElementById(decodeURIComponent(hash.slice(1)));
  openMenu(false);
  if (target) {
    unfold(target);
    target.scrollIntoView();
  }
}
addEventListener("hashchange", () => follow(location.hash));
addEventListener("click", event => {
  const link = event.target.closest("a[href^='#']");
  if (link) {
    follow(link.getAttribute("href"));
  }
});

// A search marks names and hides nothing, so it cannot cut a print short.
const fold = name => name.replace(/[[\]"]/g, "").trim().toLowerCase();
let names;
let hits = [];
let at = 0;

function visit(index) {
  hits[at]?.classList.remove("current");
  at = (index + hits.length) % hits.length;
  hits[at].classList.add("current");
  found.textContent = `${at + 1} of ${hits.length}` + (hits.length > 1 ? ". Enter finds the next." : "");
  const place = hits[at].closest(".script") ?? hits[at];
  unfold(place.matches(".script") ? place.parentElement : place);
  place.scrollIntoView({block: place.matches("[open]") ? "start" : "center"});
}

search.addEventListener("input", () => {
  names ??= all(".n").map(element => ({element, name: fold(element.textContent)}));
  all(".hit").forEach(element => element.classList.remove("hit", "current"));
  const wanted = fold(search.value);
  // Whole names come first. A script is also found by the name of its object, such as etl.LoadAll.
  const file = "/" + wanted.split(".").pop() + ".sql";
  const rank = ({element, name}) =>
    name === wanted || (element.matches("h3") && name.endsWith("." + wanted)) ? 0 : name.endsWith(file) ? 1 : name.includes(wanted) ? 2 : 3;
  hits = wanted ? [0, 1, 2].flatMap(each => names.filter(name => rank(name) === each)).map(name => name.element) : [];
  hits.forEach(element => element.classList.add("hit"));
  const sections = new Set(hits.map(element => "#" + element.closest(".table")?.id));
  all("#index a").forEach(link => link.classList.toggle("hit", sections.has(link.getAttribute("href"))));
  found.textContent = wanted ? "No name matches." : "";
  if (hits.length) {
    visit(0);
  }
});
search.addEventListener("keydown", event => {
  if (event.key === "Enter" && hits.length) {
    visit(at + (event.shiftKey ? -1 : 1));
  }
});

// Pointing at a table in a diagram picks out its links.
function pick(event, isOn) {
  const box = event.target.closest?.("[data-box]");
  if (box) {
    const diagram = box.closest("svg");
    const near = new Set([box.dataset.box]);
    for (const path of all("path", diagram)) {
      const ends = path.dataset.ends.split(" ");
      if (path.classList.toggle("near", ends.includes(box.dataset.box))) {
        ends.forEach(end => near.add(end));
      }
    }
    all("[data-box]", diagram).forEach(other => other.classList.toggle("near", near.has(other.dataset.box)));
    diagram.classList.toggle("picked", isOn);
  }
}
["mouseover", "focusin"].forEach(type => addEventListener(type, event => pick(event, true)));
["mouseout", "focusout"].forEach(type => addEventListener(type, event => pick(event, false)));

// A print has every table, and the scripts that the reader has opened.
let closed = [];
addEventListener("beforeprint", () => {
  closed = all(".table:not([open])");
  closed.forEach(section => section.open = true);
  colourShown(document);
});
addEventListener("afterprint", () => closed.forEach(section => section.open = false));

colourShown(document);
follow(location.hash);
