import { CannotCheck, codeOf, messageOf, UnreadableFile } from '../../core/errors.ts';
import { printable } from '../../core/escape.ts';
import { didYouMean, quote } from '../../core/words.ts';
import { packageVersion } from '../../installation.ts';
import { print, tell } from '../../terminal/output.ts';
import { type ExitCode, parseArguments } from './command.ts';
import { COMMANDS } from './commands.ts';
import { commandHelp, overview } from './help.ts';

const HELP_FLAGS = ['--help', '-h'];

async function run([name, ...args]: string[]): Promise<ExitCode> {
  if (name === 'help' && args[0]) return run([args[0], '--help']);
  if (name === undefined || name === 'help' || HELP_FLAGS.includes(name)) {
    print(overview());
    return name === undefined ? 2 : 0;
  }
  if (name === '--version') {
    print(packageVersion());
    return 0;
  }
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    throw new CannotCheck(
      `Unknown command ${quote(name)}.${didYouMean(name, Object.keys(COMMANDS))}\nSee: specgate --help`,
    );
  }
  const { command } = await entry.load();
  if (args.some((arg) => HELP_FLAGS.includes(arg))) {
    print(commandHelp(name, entry.summary, command));
    return 0;
  }
  const { values, operands } = parseArguments(name, command, args);
  return command.run(values, operands);
}

function reportFailure(error: unknown): ExitCode {
  const isForeseen =
    error instanceof CannotCheck || error instanceof UnreadableFile || codeOf(error)?.match(/^E[A-Z]+$/);
  const message = messageOf(error).split('\n').map(printable).join('\n');
  tell(
    isForeseen ? `specgate: ${message}` : `specgate crashed: ${message}\nSet SPECGATE_DEBUG=1 to see where.`,
  );
  if (process.env.SPECGATE_DEBUG) console.error(error);
  return 2;
}

// Node's own exit code for a crash is 1, which here means findings.
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));

run(process.argv.slice(2))
  .catch(reportFailure)
  .then((code) => {
    process.exitCode ??= code;
  });
