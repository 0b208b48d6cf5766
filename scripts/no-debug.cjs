// Stands in for simple-git's logger, which probes the terminal at every start and, under DEBUG=*, fills a hook's output.
function silentLogger(namespace) {
  return Object.assign(() => {}, { namespace, extend: silentLogger });
}

module.exports = Object.assign(silentLogger, { formatters: {} });
