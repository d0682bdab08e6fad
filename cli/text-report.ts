import {
  ALL_ROOTS,
  counted,
  cyclesOfAll,
  defeatsWorkarounds,
  errorEntriesOf,
  FAILED_WORKAROUNDS,
  headlineOfAll,
  isGrave,
  countsOfAll,
  withChangeCounts,
  sinceWords,
  verdictOnAll,
  withoutExplaining,
  type OrderReport,
  type Summary,
} from '../analysis/index.js';
import { printable } from './terminal.js';
import { changesSection } from './text/changes.js';
import { cycleLines } from './text/cycles.js';
import { DETAIL_SECTIONS } from './text/details.js';
import { errorLines } from './text/errors.js';
import { capped, section, type TextView } from './text/layout.js';
import { orderLines, runOrderLines } from './text/order.js';
import { problemLines, unsureSection } from './text/problems.js';
import { readsSection } from './text/reads.js';
import { graphLines, planSection } from './text/review.js';
import { timelineSection } from './text/timeline.js';

const COLOURS = { cycles: 'red', 'possible-cycles': 'yellow', 'cannot-tell': 'yellow', 'no-cycles': 'green' } as const;

/** "No cycles" is no good news beside an object that is lost. */
function colourOf(summaries: readonly Summary[]): 'red' | 'yellow' | 'green' {
  const losesObjects = summaries.some(({ since }) => since?.changes.some(isGrave));
  const colour = COLOURS[verdictOnAll(summaries).kind];
  return losesObjects && colour === 'green' ? 'yellow' : colour;
}

function workaroundLines({ pen, isVerbose }: TextView): string[] {
  const brief = 'More depends_on, -target or a second apply will not remove a cycle. --verbose says why.';
  const reasons = FAILED_WORKAROUNDS.map(({ attempt, why }) => `${pen.prose(attempt)}: ${why}`);
  return isVerbose ? section(pen, 'What does not remove a cycle', reasons) : ['', pen.paint('dim', brief)];
}

export function textReport(view: TextView, summary: Summary, order: OrderReport | undefined): string {
  const { pen } = view;
  const { paint } = pen;
  const { status, verdict, root, counts, cycles, about, since } = summary;
  const place = about.place ? ` ${about.place}` : root === '.' ? '' : ` in ${printable(root)}`;
  const news = since ? sinceWords(verdict) + printable(since.revision) : '';
  const errors = errorEntriesOf([summary]);
  const rest = withoutExplaining(summary, errors);
  const headline = paint(colourOf([summary]), status) + place + news;
  const lines = [
    paint('bold', withChangeCounts(headline, countsOfAll([summary]), verdict.kind === 'cycles')) +
      (counts.nodes ? paint('dim', ` (${counted(counts.nodes, 'node')}, ${counted(counts.edges, 'edge')})`) : ''),
    ...errorLines(view, errors, cycles, false),
    ...capped(cycles, (cycle, i) => cycleLines(view, cycle, i, '', cycles.slice(0, i))),
    ...(cycles.some(defeatsWorkarounds) ? workaroundLines(view) : []),
    ...planSection(view, [summary]),
    // Where the heading names the place in words, the root is no path that the user has.
    ...problemLines(view, [about.place ? { ...rest, root: '.' } : rest]),
    ...(since ? graphLines(view, [summary]) : DETAIL_SECTIONS.flatMap((write) => write(view, summary))),
    ...section(pen, 'Order', order ? orderLines(pen, order) : []),
  ];
  return `${lines.join('\n')}\n`;
}

/** For several roots, of which the first is the graph between the others. */
export function repositoryReport(
  view: TextView,
  checked: readonly { readonly summary: Summary; readonly order: OrderReport | undefined }[],
): string {
  const { pen, isVerbose } = view;
  const summaries = checked.map(({ summary }) => summary);
  const cycles = cyclesOfAll(summaries);
  const shown = cycles.filter(({ cycle }) => cycle.certain || isVerbose);
  const possible = cycles.slice(shown.length);
  const placeOfRoot = (root: string): string => (root === ALL_ROOTS ? ' between roots' : ` in ${root}`);
  const details = ({ summary, order }: (typeof checked)[number]): string[] => {
    if (summary.root === ALL_ROOTS)
      return section(pen, 'Run order', order && !summary.since ? runOrderLines(order) : []);
    const lines = [
      ...timelineSection(view, summary),
      ...changesSection(view, summary),
      ...(isVerbose ? readsSection(view, summary) : []),
      ...section(pen, 'Order', order ? orderLines(pen, order) : []),
    ];
    return section(pen, printable(summary.root), lines.slice(1));
  };
  const errors = errorEntriesOf(summaries);
  const numbered = shown.map(({ cycle }) => cycle);
  const rest = summaries.map((summary) => withoutExplaining(summary, errors));
  const lines = [
    pen.paint('bold', pen.paint(colourOf(summaries), printable(headlineOfAll(summaries)))),
    ...errorLines(view, errors, numbered, true),
    ...capped(shown, ({ root, cycle }, i) => cycleLines(view, cycle, i, placeOfRoot(root))),
    ...planSection(view, summaries),
    ...problemLines(view, rest),
    ...unsureSection(view, summaries),
    ...section(
      pen,
      `${counted(possible.length, 'possible cycle')}, for want of a module's source or a value. --get or --var-file settles ${possible.length === 1 ? 'it' : 'them'}.`,
      capped(possible, ({ root, cycle }) => [
        printable(`${root}: ${cycle.path.slice(0, 4).join(' → ')}${cycle.path.length > 4 ? ' → …' : ''}`),
      ]),
    ),
    ...graphLines(view, summaries),
    ...checked.flatMap(details),
  ];
  return `${lines.join('\n')}\n`;
}
