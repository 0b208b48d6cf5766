/** The filters live in the address, as in `#spec=.specs/login&hide=warning&section=requirements`. */
export const FILTER_SCRIPT = `
const form = document.getElementById('filters');
const FIELDS = ['spec', 'format', 'rule', 'text'];
const boxes = (name) => all('input[name=' + name + ']');
const hashOf = (address) => '#' + String(address).replaceAll('%2F', '/');
const sectionLinks = all('nav a').map((link) => [link, link.hash.slice(1)]);
const findings = all('.finding').map((item) => ({
  item,
  words: all(':scope > :not(.reason)', item).map((part) => part.textContent).join(' ').toLowerCase(),
}));
const opened = new Set();

function addressOfForm() {
  const address = new URLSearchParams();
  for (const name of FIELDS) if (form.elements[name].value) address.set(name, form.elements[name].value);
  for (const box of boxes('kind')) if (!box.checked) address.append('hide', box.value);
  for (const box of boxes('gap')) if (box.checked) address.append('gap', box.value);
  return address;
}

function fillForm(address) {
  for (const name of FIELDS) {
    const [field, value] = [form.elements[name], address.get(name) ?? ''];
    // A link may be older than the report. It then shows nothing, and says so.
    const isGone = field.options && !all('option', field).some((option) => option.value === value);
    if (isGone) field.add(new Option(value, value));
    field.value = value;
  }
  for (const box of boxes('kind')) box.checked = !address.getAll('hide').includes(box.value);
  for (const box of boxes('gap')) box.checked = address.getAll('gap').includes(box.value);
}

/** Opens what a filter has singled out, and closes it again when the filter goes. */
function reveal(details, isWanted) {
  if (isWanted && !details.open) {
    opened.add(details);
    details.open = true;
  } else if (!isWanted && opened.delete(details)) details.open = false;
}

function filter() {
  const address = addressOfForm();
  const [spec, format, rule, text] = FIELDS.map((name) => address.get(name) ?? '');
  const [hidden, gaps, wanted] = [address.getAll('hide'), address.getAll('gap'), text.toLowerCase().split(' ')];
  const isOther = (part) => spec !== '' && part.dataset.spec !== spec;
  const lacks = (part, selector) => !part.querySelector(selector + ':not([hidden])');
  for (const { item, words } of findings) {
    const home = item.closest('.spec');
    item.hidden = isOther(home) || hidden.includes(item.dataset.kind) || (rule !== '' && item.dataset.rule !== rule) ||
      (format !== '' && home.dataset.format !== format) || !wanted.every((word) => words.includes(word));
  }
  for (const row of all('[data-gaps]'))
    row.hidden = gaps.length > 0 && !gaps.some((gap) => row.dataset.gaps.includes(gap));
  for (const body of all('tbody')) body.hidden = lacks(body, '[data-gaps]');
  const shown = findings.filter(({ item }) => !item.hidden).length;
  const areFew = shown < findings.length && shown <= 200;
  for (const part of all('[data-spec]')) {
    const [isList, isMatrix] = [part.matches('.spec'), part.matches('#requirements *')];
    part.hidden = isOther(part) || (isList && lacks(part, '.finding')) || (isMatrix && lacks(part, 'tbody'));
    if (part.matches('details')) reveal(part, !part.hidden && (spec !== '' || (isList && areFew)));
  }
  for (const group of all('[data-group]')) {
    group.hidden = lacks(group, '[data-spec]');
    reveal(group, spec !== '');
  }
  for (const [link, id] of sectionLinks) {
    const section = document.getElementById(id);
    if (id !== 'overview' && id !== 'findings') section.hidden = link.hidden = all('[data-spec]', section).every(isOther);
    link.href = address.size > 0 ? hashOf(address) + '&section=' + id : '#' + id;
  }
  document.getElementById('shown').textContent = [
    spec !== '' && (all('[data-spec]').every(isOther) ? 'This report has no spec ' : 'Only ') + spec,
    shown < findings.length && shown + ' of ' + findings.length + ' findings match',
    gaps.length > 0 && 'Only criteria with no ' + gaps.join(' or no '),
  ].filter(Boolean).join(' · ');
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  fillForm(address);
  filter();
  const filtered = address.has('gap') ? 'requirements' : 'findings';
  const section = location.hash.includes('=') ? address.get('section') ?? filtered : location.hash.slice(1);
  if (section) document.getElementById(section)?.scrollIntoView();
}

if (form) {
  let typedIn;
  const keep = (field) => {
    filter();
    // A word that is being typed is one step for Back.
    const isSameStep = field === form.elements.text && field === typedIn;
    history[isSameStep ? 'replaceState' : 'pushState'](null, '', hashOf(addressOfForm()));
    typedIn = field;
  };
  for (const part of all('#filters, #gaps')) part.hidden = false;
  document.addEventListener('input', ({ target }) => target.form === form && keep(target));
  form.addEventListener('submit', (event) => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener('reset', () => setTimeout(keep));
  addEventListener('hashchange', () => {
    typedIn = undefined;
    followAddress();
  });
  // The browser finds no element by such an address, so a second click on it would do nothing.
  document.addEventListener('click', ({ target }) => target.closest('a')?.hash === location.hash && followAddress());
  followAddress();
}
`;
