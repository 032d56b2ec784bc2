:root { --page: #fff; --panel: #f5f6f8; --ink: #1d2430; --quiet: #5a6474; --rule: #d9dde4; --link: #0b5cad; --fact: #a8520a; --dimension: #2569a8; --hit: #ffe98a; --changed: #fff3d1; --bad: #b3261e; --comment: #2b7336; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #14181f; --panel: #1d232d; --ink: #e3e7ee; --quiet: #9aa5b5; --rule: #333c4a; --link: #7db8f5; --fact: #eda560; --dimension: #6fb0ea; --hit: #66560e; --changed: #3d3417; --bad: #f2968f; --comment: #86c991; }
}
.fact { --accent: var(--fact); }
.dimension { --accent: var(--dimension); }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
nav { position: fixed; z-index: 1; inset: 0 auto 0 0; box-sizing: border-box; width: 250px; padding: 16px 16px 0; display: flex; flex-direction: column; background: var(--panel); border-right: 1px solid var(--rule); }
#search, #menu { padding: 6px 8px; font: inherit; color: inherit; background: var(--page); border: 1px solid var(--rule); border-radius: 5px; }
#menu, .narrow { display: none; }
#found { min-height: 20px; margin: 4px 0; font-size: 13px; color: var(--quiet); }
#index { overflow-y: auto; padding-bottom: 16px; font-size: 14px; }
#index a { display: block; margin-bottom: 2px; padding: 2px 0; color: inherit; }
#index .fact, #index .dimension, .narrow li { padding-left: 8px; border-left: 3px solid var(--accent); }
main { max-width: 1060px; margin-left: 250px; padding: 12px 32px 80px; }
h1 { margin-bottom: 0; font-size: 26px; }
h2 { margin-top: 40px; font-size: 20px; }
h3 { display: inline; margin-right: 6px; font-size: 17px; }
h4 { margin: 14px 0 4px; }
.quiet, dt, th { color: var(--quiet); }
.refused { color: var(--bad); font-weight: 600; }
.long { max-height: 60vh; overflow: auto; border: 1px solid var(--rule); }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { min-width: 8.5em; padding: 5px 10px; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule); }
th { position: sticky; top: 0; background: var(--panel); font-weight: 600; }
td:first-child { min-width: 12.5em; }
td p { margin: 0 0 2px; font-weight: 400; }
.mark { padding: 0 6px; font-size: 12px; font-weight: 400; border: 1px solid var(--fact); border-radius: 8px; color: var(--fact); display: inline-block; }
.table { margin: 10px 0; padding: 8px 16px; border: 1px solid var(--rule); border-left: 4px solid var(--accent); border-radius: 6px; }
.table[open] { padding-bottom: 16px; }
.table td:first-child { font-weight: 600; }
.changed > summary, #index .changed, li.changed { background: var(--changed); }
summary { cursor: pointer; }
.script { margin: 2px 0; font-size: 14px; }
.script .n { margin-right: 6px; color: var(--link); }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 18px; font-size: 14px; }
dt { grid-column: 1; }
dd { grid-column: 2; margin: 0; padding-left: 1em; text-indent: -1em; }
pre { margin: 6px 0 10px; padding: 8px 12px; overflow-x: auto; background: var(--panel); border-radius: 5px; font-size: 12px; }
li pre { white-space: pre-wrap; }
.keyword { color: var(--link); }
.comment { color: var(--comment); }
.string { color: var(--bad); }
.variable { color: var(--fact); }
.sign { margin-top: 48px; }
svg { display: block; max-width: 100%; margin: 16px auto; }
svg path { fill: none; stroke: var(--quiet); stroke-opacity: .6; stroke-width: 1.3; }
svg rect { fill: var(--panel); stroke: var(--accent); stroke-width: 1.5; }
svg .fact rect { stroke-width: 2.5; }
svg .changed rect { fill: var(--changed); }
svg text { fill: var(--ink); font-size: 13px; font-weight: 600; text-anchor: middle; }
svg text.kind { fill: var(--quiet); font-size: 11px; font-weight: 400; }
@media screen {
  .hit, #index .hit { background: var(--hit); }
  .current { outline: 2px solid var(--fact); }
  .picked > :not(.near) { opacity: .2; }
  .picked path.near { stroke: var(--ink); stroke-opacity: 1; stroke-width: 2; }
}
@media screen and (max-width: 1000px) {
  html { scroll-padding-top: 84px; }
  nav { position: sticky; inset: 0 0 auto; width: auto; padding: 8px 12px; display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 8px; border-right: 0; border-bottom: 1px solid var(--rule); }
  #menu { display: block; }
  #found, #index { grid-column: 1 / -1; }
  #found { margin-bottom: 0; }
  #found:empty, [aria-expanded="false"] ~ #index { display: none; }
  #index { max-height: 70vh; margin-top: 8px; }
  #index a { padding-block: 6px; }
  main { margin: 0; padding: 12px; }
  th { position: static; }
}
@media screen and (max-width: 760px) {
  svg, thead, td:empty { display: none; }
  .narrow { display: block; padding: 0; list-style: none; }
  .narrow li { margin-bottom: 8px; }
  tr { display: block; padding: 6px 0; border-bottom: 1px solid var(--rule); }
  table, tbody, td { display: block; }
  td, td:first-child { min-width: 0; padding: 0; border: 0; }
  td:first-child { font-weight: 600; }
  td[data-head]::before { content: attr(data-head) ": "; color: var(--quiet); }
  dl { display: block; }
  dt { margin-top: 6px; }
  .table { padding-inline: 10px; }
}
@page { margin: 14mm; }
@media print {
  nav { display: none; }
  body { font-size: 10pt; }
  main { max-width: none; margin: 0; padding: 0; }
  table, dl, .script { font-size: 8.5pt; }
  th { position: static; }
  th, td { padding: 2px 6px; }
  pre { overflow: visible; white-space: pre-wrap; font-size: 7pt; }
  .long { max-height: none; overflow: visible; }
  .table { padding: 0; border: 0; border-top: 2px solid var(--accent); border-radius: 0; }
  summary { list-style: none; }
  tr, svg, .sign { break-inside: avoid; }
  h2, h4, .table > summary { break-after: avoid; }
  svg { max-height: 220mm; }
}
