// Sets one error against the source, by its cause.
import { codeSpan, type PrintedError, type Printout } from '../../../../parser/index.js';
import type { Analysis } from '../../analysis.js';
import { ALL_ROOTS } from '../../options.js';
import { explainAbsence } from './absence.js';
import { UNEXPLAINED, type Explanation, type Inquiry } from './explanation.js';
import type { Located } from './locate.js';
import { explainLookup } from './lookups.js';
import { explainCycle, explainMoveCycle, explainSelfReference, explainUnitCycle, loopsOfUnits } from './loops.js';
import { explainProvider } from './providers.js';
import { explainFile, explainInconsistentPlan } from './races.js';
import { explainMissingKind, explainRefusal } from './refusals.js';
import { explainMissingOutput, explainUnapplied } from './units.js';
import { explainUnknownCount } from './unknowns.js';

function explainBlock(inquiry: Inquiry): Explanation {
  switch (inquiry.error.cause) {
    case 'self-reference':
      return explainSelfReference(inquiry);
    case 'unknown-count':
      return explainUnknownCount(inquiry);
    case 'inconsistent-plan':
      return explainInconsistentPlan(inquiry);
    case 'inconsistent-function':
    case 'missing-file':
      return explainFile(inquiry);
    case 'empty-lookup':
      return explainLookup(inquiry);
    case 'missing-crd':
      return explainMissingKind(inquiry);
    default:
      return explainRefusal(inquiry);
  }
}

function explainBetweenRoots(analysis: Analysis, error: PrintedError): Explanation | undefined {
  switch (error.cause) {
    case 'unit-cycle':
      return explainUnitCycle(analysis, error);
    case 'missing-output':
      return explainMissingOutput(analysis, error);
    case 'unit-without-outputs':
      return explainUnapplied(analysis, error);
    case 'unread-dependency': {
      const [cycle] = loopsOfUnits(analysis);
      return cycle ? { cycle } : explainUnapplied(analysis, error);
    }
    default:
      return undefined;
  }
}

/** Undefined where there is no source to ask. */
export function explainError(
  analysis: Analysis,
  error: PrintedError,
  printout: Printout,
  located: Located,
): Explanation | undefined {
  const { evaluated } = analysis.subject;
  const { cause } = error;
  if (cause === 'other' || cause === 'interrupted') return {};
  if (cause === 'cycle') return explainCycle(analysis, error);
  if (printout.isRenamed || (!evaluated && analysis.root !== ALL_ROOTS)) return undefined;
  const between = explainBetweenRoots(analysis, error);
  if (between) return between;
  if (!evaluated) return { sentence: 'It is about one root, and the text does not tell which. Choose that root.' };
  if (cause === 'move-cycle') return explainMoveCycle(analysis, error);
  if (cause === 'provider-unconfigured' || cause === 'provider-on-localhost')
    return (
      explainProvider(analysis, evaluated, error, located.nodes) ?? explainAbsence(analysis, evaluated, error, printout)
    );
  if (cause === 'missing-state') return { sentence: 'The source cannot show what has been applied.' };
  if (cause === 'provider-removed' || cause === 'unknown-import') return { sentence: UNEXPLAINED };
  const [first, ...others] = located.nodes;
  if (!first) return explainAbsence(analysis, evaluated, error, printout);
  const explanation = explainBlock({ analysis, evaluated, error, printout, nodes: [first, ...others] });
  const wanted =
    located.calledAs && `The run was in a root that calls this as ${codeSpan(located.calledAs)}. Check that root too.`;
  return { ...explanation, wanted, isMended: explanation.isMended && located.isSure };
}
