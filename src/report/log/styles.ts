/** What the log's page needs besides the report page's styles. */
export const LOG_STYLES = `
.cards small { display: block; margin-bottom: .3rem; }
summary.row { flex-wrap: nowrap; }
summary .tag { flex: none; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); gap: 0 .75rem; }
.chart { display: grid; grid-template-columns: auto 1fr; gap: 0 .5rem; margin: .75rem 0 0; padding: .8rem 1rem; }
.chart figcaption { grid-column: 1 / -1; display: flex; flex-wrap: wrap; align-items: center; gap: 0 .9rem; margin-bottom: .7rem; }
.chart svg { width: 100%; height: 11rem; overflow: visible; }
.chart path {
  fill: color-mix(in srgb, var(--tone) 22%, var(--panel)); stroke: var(--tone); stroke-width: 1.25;
  vector-effect: non-scaling-stroke;
}
.chart .left { --tone: color-mix(in srgb, var(--soft) 55%, var(--panel)); }
.key { color: var(--soft); font-size: .82rem; }
.key::before, .marks i { content: ""; display: inline-block; width: .6rem; height: .6rem; background: var(--tone); }
.key::before { margin-right: .35rem; border-radius: 2px; }
.key.error::before, .marks i { clip-path: polygon(50% 0, 100% 100%, 0 100%); }
.scale { display: flex; flex-direction: column; justify-content: space-between; text-align: right; line-height: 1; }
.marks, .times { grid-column: 2; }
.marks { position: relative; height: 1rem; }
.marks i { position: absolute; top: .25rem; translate: -50%; }
.times { display: flex; justify-content: space-between; gap: 1rem; }
.times b { display: block; color: var(--text); }
.times span + span { text-align: right; }

.entry { display: grid; gap: .35rem; padding: .75rem 1rem; border-top: 1px solid var(--line); }
.entry:is(.error, .warning) { box-shadow: inset 3px 0 var(--tone); }
.entry:first-child { border-top: 0; }
.entry:target { background: color-mix(in srgb, var(--accent) 9%, var(--panel)); }
.entry pre { display: block; }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: .4rem .6rem; }
.sides > div { min-width: 0; padding-top: .3rem; border-radius: 7px; background: var(--inset); }
.sides dt { padding: 0 .75rem; color: var(--tone); font-size: .75rem; font-weight: 600; }
.sides pre, .sides p { padding: .1rem .75rem .5rem; }
.plain { padding: .5rem 1rem .7rem; border-top: 1px solid var(--line); font-size: .9rem; }
.plain li { padding-block: .1rem; }
.calm { padding: .8rem 1rem; }
@media (max-width: 44rem) { .sides { grid-template-columns: 1fr; } }
`;
