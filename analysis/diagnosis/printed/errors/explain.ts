// Sets one error against the source, by its cause.
import { codeSpan, isGap, type PrintedError, type Printout } from '../../../../parser/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';
import { ALL_ROOTS } from '../../options.js';
import { UNEXPLAINED, type Explanation, type Inquiry } from './explanation.js';
import { nodeAt, opaqueCallOf, type Located } from './locate.js';
import { explainLookup } from './lookups.js';
import { explainCycle, explainMoveCycle, explainSelfReference, explainUnitCycle, loopsOfUnits } from './loops.js';
import { explainProvider } from './providers.js';
import { explainFile, explainInconsistentPlan } from './races.js';
import { explainRefusal } from './refusals.js';
import { explainMissingOutput, explainUnapplied } from './units.js';
import { explainUnknownCount } from './unknowns.js';

/** An edit can take the block away for these, whereas a failed destroy is of a block that is gone. */
const MENDED_BY_REMOVAL = new Set(['empty-lookup', 'missing-file', 'unknown-count', 'inconsistent-function']);

/** Whether the rest of the text is about this root. A block that is not here is then gone, and not elsewhere. */
function isOfThisRoot({ configuration }: Evaluated, { address }: PrintedError, { plan }: Printout): boolean {
  const others = plan?.changes.filter((change) => change.address !== address && change.action !== 'delete') ?? [];
  return others.length > 0 && others.every((change) => nodeAt(configuration, change.address));
}

function explainAbsence(
  analysis: Analysis,
  evaluated: Evaluated,
  error: PrintedError,
  printout: Printout,
): Explanation {
  const call = opaqueCallOf(evaluated.configuration, error);
  if (call) {
    const sentence = `It is inside ${codeSpan(call.module)}, whose source is not here. Add that, as \`terraform init\` or \`--get\` does.`;
    return { sentence, span: call.span };
  }
  const name = error.address ?? error.block;
  if (name === undefined)
    return {
      sentence: 'The text names no block of this source. Give the whole error, with its `with` and `on` lines.',
    };
  if (error.action === 'delete')
    return {
      sentence: `The source has no ${codeSpan(name)}, so it cannot show what is ordered with it. Check the revision that had it.`,
    };
  const isGone =
    MENDED_BY_REMOVAL.has(error.cause) && !analysis.diagnostics.some(isGap) && isOfThisRoot(evaluated, error, printout);
  if (isGone) return { sentence: `The source no longer has ${codeSpan(name)}.`, isMended: true };
  return {
    sentence: `The source has no ${codeSpan(name)}. It has been removed since, or the error is from another root.`,
  };
}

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
  if (cause === 'other') return {};
  if (cause === 'cycle') return explainCycle(analysis, error);
  if (printout.isRenamed || (!evaluated && analysis.root !== ALL_ROOTS)) return undefined;
  const between = explainBetweenRoots(analysis, error);
  if (between) return between;
  if (!evaluated) return { sentence: 'It is about one root, and the text does not tell which. Choose that root.' };
  if (cause === 'move-cycle') return explainMoveCycle(analysis, error);
  if (cause === 'provider-unconfigured' || cause === 'provider-on-localhost')
    return explainProvider(analysis, evaluated, error, located.nodes);
  if (cause === 'missing-state') return { sentence: 'The source cannot show what has been applied.' };
  if (cause === 'provider-removed' || cause === 'unknown-import') return { sentence: UNEXPLAINED };
  const [first, ...others] = located.nodes;
  if (!first) return explainAbsence(analysis, evaluated, error, printout);
  const explanation = explainBlock({ analysis, evaluated, error, printout, nodes: [first, ...others] });
  return { ...explanation, isMended: explanation.isMended && located.isSure };
}
