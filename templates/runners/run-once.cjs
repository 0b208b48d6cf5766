// Loaded into each Node process of a test command. Takes away the options that would make a runner
// wait for changes or write snapshots, however deep in the project's scripts they stand.
const RUNNER = /[\\/](?:jest|vitest|_?mocha|ava|react-scripts|tsx)(?:\.[cm]?js)?$/;
const WATCH = /^--(?:watch|watchAll|watch-all|ui)(?:=|$)/;
const UPDATE = /^(?:-u|--update|--updateSnapshot|--update-snapshots?)$/;

const [program = ''] = RUNNER.exec(process.argv[1] ?? '') ?? [];
if (program) {
  // To Mocha, -u and --ui choose the style of the tests. To Jest, -w is the number of workers.
  const isMocha = program.includes('mocha');
  const isUnwanted = (word) =>
    (word === '-w' && !program.includes('jest')) ||
    (isMocha ? word === '--watch' : WATCH.test(word) || UPDATE.test(word));
  const words = process.argv
    .slice(2)
    .filter((word, index, all) => !isUnwanted(/^(?:true|false)$/.test(word) ? all[index - 1] : word));
  if (/vitest|tsx/.test(program) && ['watch', 'dev'].includes(words[0])) words.shift();
  // Their config files can ask for a watch mode too.
  if ((isMocha || program.includes('vitest')) && !words.includes('--')) words.push('--no-watch');
  process.argv.splice(2, Infinity, ...words);
  process.env.CI = 'true';
}
