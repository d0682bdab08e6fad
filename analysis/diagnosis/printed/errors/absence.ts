// The errors whose block the source does not have.
import {
  codeSpan,
  isGap,
  parseAddress,
  printModule,
  withoutInstanceKeys,
  type PrintedError,
  type Printout,
} from '../../../../parser/index.js';
import type { Analysis, Evaluated } from '../../analysis.js';
import { sharedEnd } from '../matching.js';
import type { Explanation } from './explanation.js';
import { nodeAt, opaqueCallOf } from './locate.js';
import { onlyFittingWait } from './refusals.js';

/** An edit can take the block away for these, whereas a failed destroy is of a block that is gone. */
const MENDED_BY_REMOVAL = new Set(['empty-lookup', 'missing-file', 'unknown-count', 'inconsistent-function']);

/** Whether the rest of the text is about this root. A block that is not here is then gone, and not elsewhere. */
function isOfThisRoot({ configuration }: Evaluated, { address }: PrintedError, { plan }: Printout): boolean {
  const others = plan?.changes.filter((change) => change.address !== address && change.action !== 'delete') ?? [];
  return others.length > 0 && others.every((change) => nodeAt(configuration, change.address));
}

/** Whether the file that had the lookup is here, and the source makes an object of that type itself. */
function wasReadDirectly({ configuration }: Evaluated, { cause, place }: PrintedError, name: string): boolean {
  const { module, type } = parseAddress(withoutInstanceKeys(name));
  const own = configuration.scopes.get(printModule(module))?.module;
  if (cause !== 'empty-lookup' || !place || !own?.files.some(({ path }) => sharedEnd(place.file, path))) return false;
  return [...own.declarations.values()].some((each) => each.kind === 'resource' && each.type === type);
}

export function explainAbsence(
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
    return (
      onlyFittingWait(analysis, error) ?? {
        sentence: 'The text names no block of this source. Give the whole error, with its `with` and `on` lines.',
      }
    );
  if (error.action === 'delete')
    return {
      sentence: `The source has no ${codeSpan(name)}, so it cannot show what is ordered with it. Check the revision that had it.`,
    };
  const isHere = isOfThisRoot(evaluated, error, printout) || wasReadDirectly(evaluated, error, name);
  const isGone = isHere && MENDED_BY_REMOVAL.has(error.cause) && !analysis.diagnostics.some(isGap);
  if (isGone) return { sentence: `The source no longer has ${codeSpan(name)}.`, isMended: true };
  return {
    sentence: `The source has no ${codeSpan(name)}. It has been removed since, or the error is from another root.`,
    remedy: 'If it is still in use, check the root that has it.',
  };
}
