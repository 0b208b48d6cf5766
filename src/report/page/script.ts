import { FILTER_SCRIPT } from './filter-script.ts';

/** The page's only script. Without it everything is still shown, unfiltered. */
export const SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const theme = document.getElementById('theme');
theme.hidden = false;
theme.addEventListener('change', () => { document.documentElement.style.colorScheme = theme.value; });

${FILTER_SCRIPT}
let folded = [];
addEventListener('beforeprint', () => {
  folded = all('details:not([open], .as-text)');
  for (const details of folded) details.open = true;
});
addEventListener('afterprint', () => {
  for (const details of folded) details.open = false;
});

for (const graph of all('.graph')) {
  // At less than half its size a drawing cannot be read, so it is shrunk only when asked.
  if (graph.firstElementChild.getAttribute('width') > 2 * innerWidth) graph.parentElement.querySelector('input').checked = false;
  // A large graph starts out scrolled to the first feature that is ready to be built.
  const showReady = () => {
    const ready = graph.querySelector('.tile.info')?.getBoundingClientRect();
    const view = graph.getBoundingClientRect();
    if (ready) graph.scrollBy(ready.x - view.x - (view.width - ready.width) / 2, ready.y - view.y - view.height / 2);
  };
  showReady();
  graph.closest('details').addEventListener('toggle', showReady);
  graph.addEventListener('pointerover', ({ target }) => {
    const node = target.closest('[data-node]')?.dataset.node;
    for (const edge of all('.edges path', graph)) edge.classList.toggle('near', edge.dataset.ends.split(' ').includes(node));
  });
}
`;
