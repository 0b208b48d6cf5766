import { type LiveState, liveView, nextState } from '../../report/live-view.ts';
import type { CheckEvent, VerifyResult, WatchEvent } from '../../report/watch-event.ts';
import { watchJson, watchLines } from '../../report/watch-lines.ts';
import { paintFor, print, screenOf, tell } from '../../terminal/output.ts';
import { showProgress } from '../../terminal/progress.ts';

export interface WatchOutput {
  emit(event: WatchEvent): void;
  onProgress(done: number, total: number): void;
  close?(): void;
}

export const WATCH_FORMATS = ['text', 'json', 'problems'] as const;

const ANSI = {
  // The alternate screen, with no cursor and no wrapping, leaves the user's scrollback as it was.
  enter: '\x1b[?1049h\x1b[?25l\x1b[?7l',
  leave: '\x1b[?7h\x1b[?25h\x1b[?1049l',
  home: '\x1b[H',
  clearLine: '\x1b[2K',
};

export function openOutput(format: (typeof WATCH_FORMATS)[number]): WatchOutput {
  if (format === 'text' && process.stdout.isTTY && process.env.TERM !== 'dumb') return liveOutput();
  const lines: WatchOutput['emit'] = (event) => print(watchLines(event, new Date(), format === 'problems'));
  return { emit: format === 'json' ? jsonLines() : lines, onProgress: showProgress() };
}

/** Each line is a whole report, so news of verify repeats the last verdicts. */
function jsonLines(): WatchOutput['emit'] {
  let last: CheckEvent | undefined;
  let verify: VerifyResult | undefined;
  return (event) => {
    if (event.kind === 'note') return tell(watchLines(event, new Date()));
    if (event.kind !== 'verify') last = event;
    else {
      verify = { state: event.state, output: event.output };
      if (last?.kind === 'verdicts') last = { ...last, rechecked: [] };
    }
    if (last) print(watchJson(last, new Date(), verify));
  };
}

function liveOutput(): WatchOutput {
  const { stdout } = process;
  let state: LiveState = { verdicts: [], activity: 'starting' };
  const draw = (): void => {
    const screen = screenOf(stdout);
    const lines = liveView(state, screen, paintFor(stdout));
    const rows = Array.from({ length: screen.rows }, (_, row) => ANSI.clearLine + (lines[row] ?? ''));
    stdout.write(ANSI.home + rows.join('\r\n'));
  };
  const enter = (): void => {
    stdout.write(ANSI.enter);
    draw();
  };
  const leave = (): void => void stdout.write(ANSI.leave);
  // Ctrl-Z must hand the shell its own screen.
  const suspend = (): void => {
    leave();
    process.kill(process.pid, 'SIGSTOP');
    enter();
  };
  stdout.on('resize', draw);
  process.on('SIGTSTP', suspend).on('uncaughtExceptionMonitor', leave);
  enter();
  return {
    emit(event) {
      state = nextState(state, event, new Date());
      draw();
    },
    onProgress(done, total) {
      if (state.verdicts.length > 0 || done === total) return;
      state = { ...state, activity: `checking ${done}/${total}` };
      draw();
    },
    close: leave,
  };
}
