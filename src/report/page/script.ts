/** The page's only script. Without it everything is still shown, unfiltered. */
export const SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const theme = document.getElementById('theme');
theme.hidden = false;
theme.addEventListener('change', () => { document.documentElement.style.colorScheme = theme.value; });

const form = document.getElementById('filters');
if (form) {
  const specs = all('.spec').map((spec) => ({
    spec,
    wasOpen: spec.open,
    findings: all('.finding', spec).map((item) => ({ item, text: item.textContent.toLowerCase() })),
  }));
  const total = all('.finding').length;
  const filter = () => {
    const chosen = new FormData(form);
    const [format, rule, kinds] = [chosen.get('format'), chosen.get('rule'), chosen.getAll('kind')];
    const words = chosen.get('text').toLowerCase().split(' ');
    let shown = 0;
    for (const { spec, findings } of specs) {
      for (const { item, text } of findings) {
        item.hidden = !(kinds.includes(item.dataset.kind) && (!rule || item.dataset.rule === rule) &&
          (!format || spec.dataset.format === format) && words.every((word) => text.includes(word)));
        if (!item.hidden) shown++;
      }
      spec.hidden = findings.every(({ item }) => item.hidden);
    }
    for (const { spec, wasOpen } of specs) spec.open = wasOpen || (shown < total && shown <= 200);
    document.getElementById('shown').textContent = shown < total ? shown + ' of ' + total + ' findings match' : '';
  };
  form.hidden = false;
  form.addEventListener('input', filter);
  form.addEventListener('submit', (event) => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener('reset', () => setTimeout(filter));
  for (const link of all('[data-show-rule]')) {
    link.addEventListener('click', () => {
      form.reset();
      form.elements.rule.value = link.dataset.showRule;
    });
  }
}

for (const graph of all('.graph')) {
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
