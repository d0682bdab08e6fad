import { parseAddress, type NodeKind } from '../../address/index.js';
import { isRefusal, type ErrorCause, type ErrorText, type PrintedError } from './model.js';
import { actionIn, addressIn, blockOf, missingOutputIn, namesFor, placeInUnit, tellsOfStep } from './names.js';
import { firstListed } from './old-lists.js';
import { findsNothing, isAboutSetup, isFailedCondition, lacksFile, ownCauseIn } from './own-errors.js';
import { refusalIn } from './refusals.js';

/** The words that tell a cause come early, and a message may quote a whole manifest. */
const LONGEST_MESSAGE = 4000;

function lookupCause(message: string): ErrorCause {
  const refusal = refusalIn(message);
  if (refusal === 'not-enabled' || refusal === 'other') return refusal;
  return refusal === 'not-found' || findsNothing(message) ? 'empty-lookup' : 'other';
}

function causeOf(text: ErrorText, message: string, kind: NodeKind | undefined): ErrorCause {
  if (isFailedCondition(message)) return 'other';
  const own = ownCauseIn(message);
  // In a resource's error, Terragrunt's words are quoted, and the folders in them are values.
  const isQuoted = !!own?.startsWith('unit-') && (kind === 'resource' || kind === 'data');
  if (own && !isQuoted) return own;
  if (missingOutputIn(text, message)) return 'missing-output';
  const isOfSetup = isAboutSetup(message);
  const isOfFunction = /^(Error in function call|Invalid function argument)/.test(message);
  // Without a block, it is a plan file, a module or a plugin that is not there.
  if (lacksFile(message) && (isOfFunction || (kind && !isOfSetup))) return 'missing-file';
  if (isOfSetup && !text.action) return 'other';
  if (kind === 'data') return lookupCause(message);
  if (kind && kind !== 'resource') return 'other';
  const hasFailedStep = !!text.action || tellsOfStep(message);
  const refusal = isOfSetup ? undefined : refusalIn(message, text.action ?? actionIn(message));
  // An old release, or someone who quotes it, may leave out the block.
  if (!kind && !text.action && !actionIn(message) && refusal !== 'not-enabled' && findsNothing(message))
    return 'empty-lookup';
  if (refusal && (kind || hasFailedStep || refusal !== 'timed-out')) return refusal;
  return hasFailedStep && !isOfSetup ? 'step-failed' : 'other';
}

/** What an error is about, without its message. Cycles are read from the whole text, by `cycle-error/`. */
export function classifyError(text: ErrorText): PrintedError {
  const whole = `${text.summary} ${text.detail}`.slice(0, LONGEST_MESSAGE).replace(/\s+/g, ' ').trim();
  const { message, address: listed } = firstListed(whole);
  const address = text.address ?? listed ?? addressIn(message);
  const place = text.place ?? placeInUnit(message);
  const block = blockOf(text);
  const named = address ?? block;
  const cause = causeOf(text, message, named === undefined ? undefined : parseAddress(named).kind);
  const action = text.action ?? (isRefusal(cause) ? actionIn(message) : undefined);
  return { cause, address, place, action, block, ...namesFor(cause, text, message, place) };
}
