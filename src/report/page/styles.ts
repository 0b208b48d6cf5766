/** A tone class sets --tone, from which tags, bars, marks and graph nodes take their colours. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #0f1217); --panel: light-dark(#fff, #181c23); --inset: light-dark(#f5f6f8, #11151b);
  --line: light-dark(#dfe3e9, #2b323d); --text: light-dark(#1a202b, #e4e8ee); --soft: light-dark(#566070, #9aa5b5);
  --accent: light-dark(#2452c7, #8ab0ff); --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 4rem; }
body {
  margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
main, nav > div, footer { max-width: 72rem; margin: 0 auto; padding: 0 1.25rem; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.5rem 0 .6rem; font-size: 1.2rem; }
.panel h2 { margin: 0; padding: .8rem 1rem .4rem; font-size: .95rem; }
p, ul, ol, dl, dd { margin: 0; padding: 0; list-style: none; }
a { color: var(--accent); }
code, .path { font: .85rem/1.5 var(--mono); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
input[type=checkbox]:focus-visible, a:focus-visible { outline-offset: 2px; }
footer { padding-block: 2.5rem; }
.note { color: var(--soft); font-size: .85rem; }
.defs { position: absolute; width: 0; height: 0; fill: var(--soft); }

:where(.tag), .unchecked, .baseline { --tone: var(--soft); }
.pass { --tone: light-dark(#116b38, #5fd18b); }
.error { --tone: light-dark(#b91f2b, #ff8b8f); }
.warning { --tone: light-dark(#845200, #edb95a); }
.info { --tone: var(--accent); }
.tag, .mark, .tile { background: color-mix(in srgb, var(--tone) 11%, var(--panel)); }
.tag {
  display: inline-block; padding: 0 .5rem; border-radius: .7rem; color: var(--tone); font-size: .78rem;
  font-weight: 600; line-height: 1.4rem;
}
.mark {
  flex: none; display: grid; place-items: center; width: 1.4rem; height: 1.4rem; border-radius: 50%;
  color: var(--tone); font-size: .8rem; font-weight: 700;
}
.bar {
  display: block; flex: none; height: 6px; border-radius: 3px; background: var(--line); overflow: hidden;
}
.bar span { display: block; height: 100%; background: var(--tone); }
.tally {
  display: inline-flex; align-items: center; gap: .5rem; color: var(--soft); font-size: .8rem;
  white-space: nowrap; font-variant-numeric: tabular-nums;
}
.tally .bar { width: 3.5rem; }

nav { position: sticky; top: 0; z-index: 1; background: var(--panel); border-bottom: 1px solid var(--line); }
nav > div {
  display: flex; align-items: center; gap: 1.25rem; height: 3.1rem; overflow-x: auto; white-space: nowrap;
}
nav a { color: var(--soft); font-size: .9rem; text-decoration: none; }
nav a:hover { color: var(--text); }
nav select { margin-left: auto; }
header { display: flex; align-items: center; gap: 1rem; padding: 2rem 0 1.5rem; }
header .mark { width: 3.25rem; height: 3.25rem; font-size: 1.5rem; }
header p { color: var(--soft); }

.panel, .cards > div { background: var(--panel); border: 1px solid var(--line); border-radius: 10px; }
.panel { margin-top: .75rem; overflow: clip; }
.list:not(:has(> :not([hidden]))) { display: none; }
.cards { display: flex; flex-wrap: wrap; gap: .75rem; }
.cards > div { flex: 1 1 9rem; padding: .8rem 1rem 1rem; }
.cards dt, .cards small { color: var(--soft); font-size: .82rem; font-weight: 400; }
.cards dd { color: var(--tone, var(--text)); font-size: 1.7rem; font-weight: 650; }
.rules { padding-bottom: .6rem; }
.rules li {
  display: grid; grid-template-columns: 15rem 1fr 11rem; gap: 0 1rem; align-items: center;
  padding: .3rem 1rem;
}
.rules a { font: .85rem/1.8 var(--mono); }
.rules .bar { flex: 1; }
.rules b { min-width: 2.2rem; text-align: right; }

form { display: flex; flex-wrap: wrap; gap: .5rem; }
input[type=search], select, button {
  max-width: 100%; padding: .35rem .6rem; border: 1px solid var(--line); border-radius: 7px;
  background: var(--panel); color: inherit; font: inherit; font-size: .88rem;
}
input[type=search] { flex: 1 1 16rem; }
form select { max-width: min(100%, 18rem); }
input[type=checkbox] { margin: 0; accent-color: var(--accent); }
button, label, summary { cursor: pointer; }
.switches {
  display: flex; flex-wrap: wrap; align-items: center; gap: .4rem 1rem; width: 100%; font-size: .88rem;
}
label.switches, .switches label {
  display: flex; align-items: center; gap: .4rem; width: fit-content; min-height: 1.9rem;
}

.list > details + details, .row.inner, .finding, .entry, .as-text, .drawing, .loose, tr { border-top: 1px solid var(--line); }
.row {
  position: relative; display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between;
  gap: .3rem 1rem; padding: .6rem 1rem .6rem 2.1rem;
}
summary::-webkit-details-marker { display: none; }
summary:hover { background: var(--inset); }
summary::before {
  content: ""; position: absolute; left: .85rem; top: 1.1rem; width: .4rem; height: .4rem;
  border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg;
}
[open] > summary::before { rotate: 45deg; }
.name, .facts { display: flex; align-items: center; gap: .3rem .6rem; }
.facts { flex-wrap: wrap; }
.path { font-weight: 600; }
.path span { color: var(--soft); font-weight: 400; }

.finding { display: grid; gap: .4rem; padding: .8rem 1rem .8rem 2.1rem; box-shadow: inset 3px 0 var(--tone); }
.entry { display: grid; gap: .2rem; padding: .5rem 1rem .5rem 2.1rem; }
.own { padding: 0 1rem .5rem 2.1rem; }
#shown { display: block; }
.finding .note code { font-size: .78rem; }
pre {
  display: flex; gap: .9rem; margin: 0; padding: .45rem .75rem; border-radius: 7px;
  background: var(--inset); font: .85rem/1.5 var(--mono); white-space: pre-wrap; tab-size: 2;
}
pre[data-line]::before { content: attr(data-line); flex: none; color: var(--soft); }
mark {
  background: color-mix(in srgb, var(--tone) 14%, transparent); color: inherit;
  border-bottom: 2px solid var(--tone);
}
.fix { font-size: .9rem; }
.fix b { margin-right: .3rem; color: var(--accent); }

table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: .88rem; }
th, td { padding: .45rem 1rem; text-align: left; vertical-align: top; }
thead th { color: var(--soft); font-size: .78rem; }
thead th + th { width: 28%; }
thead th:last-child { width: 24%; }
tbody th { background: var(--inset); }
td code { font-size: .8rem; }
td .tag { margin-bottom: .15rem; }
td + td p { color: var(--soft); font-size: .82rem; }

.drawing > label { margin: .3rem 1rem; }
.graph { max-height: 80vh; overflow: auto; background: var(--inset); }
.graph svg { display: block; margin: auto; }
.drawing:has(:checked) .graph { max-height: none; }
.drawing:has(:checked) svg { max-width: 100%; height: auto; }
.edges path {
  fill: none; stroke: var(--soft); stroke-opacity: .55; stroke-width: 1.25; marker-end: url(#arrow);
}
.edges .cycle { stroke: light-dark(#b91f2b, #ff8b8f); stroke-opacity: 1; stroke-width: 2; stroke-dasharray: 5 3; }
.edges .near { stroke: var(--accent); stroke-opacity: 1; stroke-width: 2.5; }
.tile {
  height: 46px; padding: 5px 9px; border: 1px solid var(--tone); border-radius: 8px; font-size: 11.5px;
  line-height: 17px;
}
.tile, .tile b { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tile b { color: var(--tone); }
.loose .tile { height: 100%; white-space: normal; }
.loose { padding: .7rem 1rem 1rem; }
.loose ul {
  display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)); gap: .4rem;
  margin-top: .4rem;
}

@media (max-width: 44rem) {
  main, nav > div, footer { padding-inline: .75rem; }
  nav > div { gap: .7rem; }
  nav b, nav [href$="overview"], thead { display: none; }
  h1 { font-size: 1.35rem; }
  .rules li { grid-template-columns: 1fr 7rem; }
  .rules .note { grid-row: 2; grid-column: 1 / -1; }
  form select { flex: 1 1 40%; min-width: 0; }
  .finding, .entry { padding-left: 1rem; }
  table, tbody, tr, th, td { display: block; }
  td + td { padding-top: 0; }
}
@media print {
  :root { color-scheme: light !important; print-color-adjust: exact; --page: #fff; }
  nav, form, .switches, label.switches, .own, .as-text:not([open]) { display: none; }
  details::details-content { content-visibility: visible; }
  .finding, .entry, tr, .loose li { break-inside: avoid; }
  h2, summary { break-after: avoid; }
  .graph { max-height: none; }
  .graph svg { max-width: 100%; height: auto; }
}
`;
