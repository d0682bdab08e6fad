import {
  derivedOf,
  remembered,
  withoutInstanceKeys,
  type PrintedError,
  type Printout,
} from '../../../../parser/index.js';
import { listed } from '../../../editing/index.js';
import type { Analysis } from '../../analysis.js';
import { cycleId } from '../../cycle-id.js';
import { describeChain, placeOf } from '../../places.js';
import type { ReportedError } from '../error-report.js';
import type { Suspicion } from '../run-report.js';
import { suspicionOf } from '../suspects.js';
import { wordingOf } from './causes.js';
import { explainError } from './explain.js';
import { locateError } from './locate.js';

/** Each may take a pass over the graph, and a log may have thousands of errors. */
const MOST_EXPLAINED = 500;

type InSource = Pick<
  ReportedError,
  'node' | 'source' | 'finding' | 'cycle' | 'explanation' | 'wanted' | 'chain' | 'isMended' | 'mayBeMended'
> & { readonly remedy?: string | undefined };

const NOT_LOOKED_AT: InSource = {
  isMended: false,
  explanation: 'There are too many errors to look for each in the source.',
};

function inSource(analysis: Analysis, error: PrintedError, printout: Printout): InSource | undefined {
  const configuration = analysis.subject.evaluated?.configuration;
  const located = configuration ? locateError(analysis, configuration, error) : { nodes: [], isSure: false };
  const explained = explainError(analysis, error, printout, located);
  if (!explained) return undefined;
  const { finding, cycle, sentence, remedy, wanted, chain, span, isMended = false, mayBeMended } = explained;
  const node = located.nodes.find(({ id }) => id === finding?.node) ?? located.nodes[0];
  return {
    node: node?.id,
    source: placeOf(analysis, span ?? node?.span ?? (error.place && finding?.span)),
    finding: finding?.id,
    cycle: cycle && cycleId(cycle),
    explanation: sentence,
    remedy,
    wanted,
    chain: chain && describeChain(analysis, chain),
    isMended,
    mayBeMended,
  };
}

/** The blocks and units that the text names besides the error's own. */
function namedIn({ moves = [], unit, units = [] }: PrintedError): string | undefined {
  if (moves.length) return `The blocks are at ${listed(moves.map(({ file, line }) => `${file}:${line}`))}.`;
  if (!units.length) return undefined;
  return unit === undefined ? `The units are ${listed(units)}.` : `${listed([unit])} reads ${listed(units)}.`;
}

function alone(error: PrintedError, { run }: Printout): InSource {
  const { cause, attribute } = error;
  const { kind, gain } = wordingOf(cause, attribute);
  const log =
    kind === 'apply-failed' && cause !== 'empty-lookup' && !run ? ', and the whole log for what ran beside it' : '';
  return { isMended: false, explanation: namedIn(error), wanted: `Add the configuration to see ${gain}${log}.` };
}

/** What the log adds, where the source has no finding for a failed step. */
function withSuspicion(found: InSource, suspicion: Suspicion | undefined): InSource {
  if (found.finding || found.isMended) return found;
  if (suspicion?.nowOrdered.length) {
    // A suspect is no cause, so the source cannot show that it is mended.
    const left = suspicion.suspects.length ? '' : ' No suspect is left.';
    const explanation = `It is now ordered with ${listed(suspicion.nowOrdered, 3)}, which was not done when it began.${left}`;
    return { ...found, explanation, remedy: 'Apply again to see whether that was it.', mayBeMended: true };
  }
  if (found.wanted || found.explanation || suspicion?.suspects.length) return found;
  if (!suspicion) {
    const explanation = 'The source lacks no wait that is known to give this error.';
    return { ...found, explanation, wanted: 'Add the whole log to see what ran beside it.' };
  }
  const explanation = 'Nothing ran beside it without an order, and the source lacks no wait that is known.';
  return { ...found, explanation, remedy: 'Order is probably not the cause, so follow the message itself.' };
}

/** The same for the instances of one block. */
function keyOf(error: PrintedError): string {
  return JSON.stringify({
    ...error,
    address: error.address && withoutInstanceKeys(error.address),
    mentions: undefined,
  });
}

function describePrintout(analysis: Analysis, printout: Printout): ReportedError[] {
  const known = new Map<string, InSource>();
  return printout.errors.map((error) => {
    const { cause, address, block, place, attribute } = error;
    const { kind, title, meaning, remedy: usual } = wordingOf(cause, attribute);
    const found = remembered(known, keyOf(error), () =>
      known.size < MOST_EXPLAINED ? (inSource(analysis, error, printout) ?? alone(error, printout)) : NOT_LOOKED_AT,
    );
    const isStep = kind === 'apply-failed' || cause === 'missing-file';
    const run = isStep ? printout.run : undefined;
    const suspicion = run && suspicionOf(analysis, error, run);
    const { remedy = usual, ...answer } = isStep ? withSuspicion(found, suspicion) : found;
    const { suspects, leads } = suspicion ?? {};
    return { kind, cause, title, meaning, remedy, address, block, location: place, ...answer, suspects, leads };
  });
}

/** One for each error that was printed for this root. */
export function describeErrors(analysis: Analysis): ReportedError[] {
  return analysis.printouts.flatMap((printout) => describePrintout(analysis, printout));
}

export const reportedIn = (analysis: Analysis): readonly ReportedError[] => derivedOf(analysis, describeErrors);
