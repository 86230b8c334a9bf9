// A page in the Web Platform Tests' form, with a case for each row of HTML-AAM's table of elements
// that can be drawn, each ARIA role, and each rule that chooses between roles.

/** Elements that need nothing around them or on them, by role. */
const PLAIN = {
  article: "article",
  blockquote: "blockquote",
  button: "button",
  code: "code",
  complementary: "aside",
  deletion: "del s",
  emphasis: "em",
  figure: "figure",
  generic: "a b bdi bdo data div i pre q samp section small span u my-element",
  group: "address fieldset hgroup",
  heading: "h1 h2 h3 h4 h5 h6",
  insertion: "ins",
  main: "main",
  mark: "mark",
  meter: "meter",
  navigation: "nav",
  paragraph: "p",
  progressbar: "progress",
  search: "search",
  status: "output",
  strong: "strong",
  subscript: "sub",
  superscript: "sup",
  term: "dfn",
  textbox: "textarea",
  time: "time",
};

const INPUTS = {
  button: "button image reset submit",
  checkbox: "checkbox",
  radio: "radio",
  searchbox: "search",
  slider: "range",
  spinbutton: "number",
  textbox: "email password tel text url unknown",
};

/** ARIA roles that need no parent of a certain role. */
const FREE_ROLES = `alert alertdialog application article banner blockquote button caption checkbox
  code combobox complementary contentinfo definition deletion dialog document emphasis feed figure
  form generic grid group heading image insertion link list listbox log main mark marquee math menu
  menubar meter navigation note paragraph progressbar radio radiogroup region scrollbar search
  searchbox separator slider spinbutton status strong subscript superscript switch table tablist
  tabpanel term textbox time timer toolbar tooltip tree treegrid`;

/** The other ARIA roles, each after its ancestors. */
const NESTED_ROLES = [
  "list listitem",
  "listbox option",
  "listbox group option",
  "menu menuitem",
  "menu menuitemcheckbox",
  "menubar menuitemradio",
  "tablist tab",
  "tree treeitem",
  "table row",
  "table rowgroup",
  "table row cell",
  "table row columnheader",
  "table rowgroup row rowheader",
  "grid row gridcell",
  "treegrid row gridcell",
];

const ABSTRACT_ROLES =
  "command composite input landmark range roletype section sectionhead select structure widget window";

const PIXEL =
  "src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>\" width=9 height=9";
const HEADED = "<tr><th>City<th>Sold<tr><td>Oslo<td>2";

/** Markup in which `@` marks the element, and its role. */
const IN_CONTEXT = [
  ["<a @ href=#>x</a>", "link"],
  ["<aside @ aria-label=Tips>x</aside>", "complementary"],
  ["<main><aside @>x</aside></main>", "complementary"],
  ["<article><aside @>x</aside></article>", "generic"],
  ["<article><aside @ aria-label=Tips>x</aside></article>", "complementary"],
  ["<section @ aria-label=Tips>x</section>", "region"],
  ["<section @ title=Tips>x</section>", "region"],
  ["<section @ aria-label=' '>x</section>", "generic"],
  ["<form @ aria-label=Order>x</form>", "form"],
  ["<header @>x</header>", "banner"],
  ["<footer @>x</footer>", "contentinfo"],
  ["<main><header @>x</header></main>", "sectionheader"],
  ["<nav><footer @>x</footer></nav>", "sectionfooter"],
  ["<details @ open><summary>More</summary>x</details>", "group"],
  ["<dialog @ open style='position: static'>x</dialog>", "dialog"],
  ["<dl><dt @>x<dd>y</dl>", "term"],
  ["<dl><dt>x<dd @>y</dl>", "definition"],
  ["<hr @>", "separator"],
  [`<img @ alt=Logo ${PIXEL}>`, "image"],
  [`<img @ ${PIXEL}>`, "image"],
  [`<img @ alt="" ${PIXEL}>`, "generic"],
  [`<img @ alt="" aria-label=Logo ${PIXEL}>`, "image"],
  ["<ul @><li>x</ul>", "list"],
  ["<ol @><li>x</ol>", "list"],
  ["<menu @><li>x</menu>", "list"],
  ["<ul><li @>x</ul>", "listitem"],
  ["<ul role=none><li @>x</ul>", "generic"],
  ["<math @><mi>x</mi></math>", "math"],
  ["<select @><option>x</select>", "combobox"],
  ["<select @ size=2><option>x</select>", "listbox"],
  ["<select @ multiple><option>x</select>", "listbox"],
  ["<select size=2><option @>x</select>", "option"],
  ["<select size=2><optgroup @ label=Cities><option>x</select>", "group"],
  ["<input @>", "textbox"],
  ["<input @ list=cities><datalist id=cities><option>Oslo</datalist>", "combobox"],
  ["<input @ type=search list=cities>", "combobox"],
  [`<table @>${HEADED}</table>`, "table"],
  [`<table><caption @>Sales</caption>${HEADED}</table>`, "caption"],
  [`<table><thead @>${HEADED}</table>`, "rowgroup"],
  [`<table>${HEADED}<tfoot @><tr><td>All<td>2</table>`, "rowgroup"],
  [`<table>${HEADED}<tr @><td>Rome<td>3</table>`, "row"],
  [`<table>${HEADED}<tr><td @>Rome<td>3</table>`, "cell"],
  [`<table role=grid>${HEADED}<tr><td @>Rome<td>3</table>`, "gridcell"],
  [`<table role=presentation>${HEADED}<tr><td @>Rome<td>3</table>`, "generic"],
  ["<table><tr><th @>City<th>Sold<tr><td>Oslo<td>2</table>", "columnheader"],
  [`<table>${HEADED}<tr><th @>Rome<td>3</table>`, "rowheader"],
  [`<table>${HEADED}<tr><th @ scope=col>Rome<td>3</table>`, "columnheader"],
  ["<table><tr><th @ scope=row>City<th>Sold<tr><td>Oslo<td>2</table>", "rowheader"],
  ["<div @ role=img aria-label=Logo>x</div>", "image"],
  ["<div @ role=directory><div role=listitem>x</div></div>", "list"],
  ["<div @ role=BUTTON>x</div>", "button"],
  ["<div @ role='unknown link button'>x</div>", "link"],
  ["<nav @ role=unknown>x</nav>", "navigation"],
  ["<nav @ role=''>x</nav>", "navigation"],
  ["<nav @ role=region>x</nav>", "navigation"],
  ["<nav @ role=form>x</nav>", "navigation"],
  ["<div @ role='region note'>x</div>", "note"],
  ["<h2 @ role=none>x</h2>", "generic"],
  ["<h2 @ role=presentation>x</h2>", "generic"],
  ["<h2 @ role=none tabindex=-1>x</h2>", "heading"],
  ["<h2 @ role=none aria-label=Prices>x</h2>", "heading"],
  ["<button @ role=none>x</button>", "button"],
];

const words = (text) => text.trim().split(/\s+/);
const byRole = (table, markup) =>
  Object.entries(table).flatMap(([role, names]) =>
    words(names).map((name) => [markup(name), role]),
  );

function nested(path) {
  const roles = words(path);
  const role = roles.pop();
  const around = (inner, outer) => `<div role=${outer}>${inner}</div>`;
  return [roles.reduceRight(around, `<div @ role=${role}>x</div>`), role];
}

const CASES = [
  ...byRole(PLAIN, (tag) => `<${tag} @>x</${tag}>`),
  ...byRole(INPUTS, (type) => `<input @ type=${type} aria-label=Field>`),
  ...words(FREE_ROLES).map((role) => [`<div @ role=${role} aria-label=Name>x</div>`, role]),
  ...NESTED_ROLES.map(nested),
  ...words(ABSTRACT_ROLES).map((role) => [`<nav @ role=${role}>x</nav>`, "navigation"]),
  ...IN_CONTEXT,
];

export const ROLE_PAGE = `<!doctype html><title>Roles</title>${CASES.map(
  ([markup, role]) => `<div>${markup.replace("@", `data-expectedrole=${role}`)}</div>`,
).join("\n")}`;
