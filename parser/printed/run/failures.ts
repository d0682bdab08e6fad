// Ties each error of a run to the step that it ended.
import { parseAddress } from '../../address/index.js';
import { groupBy } from '../../source/index.js';
import type { ErrorText } from '../errors/model.js';
import type { Step } from './steps.js';

/** These end a run, and no step of it. */
const ABOUT_THE_RUN = /\bstate\b.{0,20}\b(?:lock|file)|(?:sav|persist|writ|upload)\w* state|cancel|halted|interrupt/i;

/** As an error names the block: `resource "a" "b"`. */
function contextOf({ address }: Step): string {
  const { kind, type, name } = parseAddress(address);
  return `${kind} "${type}" "${name}"`;
}

const only = <Item>(items: readonly Item[] = []): Item | undefined => (items.length === 1 ? items[0] : undefined);

/**
 * Sets the outcome of the steps that failed. An error has no address before Terraform 0.15, and a failure to destroy
 * has no place either, but its message most often quotes the object's id.
 */
export function tieErrors(
  errors: readonly ErrorText[],
  steps: readonly Step[],
  quotedBy: (error: ErrorText) => readonly Step[],
): Map<ErrorText, Step> {
  const tied = new Map<ErrorText, Step>();
  const left = new Set(steps.filter(({ outcome }) => outcome !== 'done'));
  const tie = (error: ErrorText, step: Step | undefined): void => {
    if (!step) return;
    tied.set(error, step);
    step.outcome = 'failed';
    left.delete(step);
  };

  const byAddress = groupBy(left, ({ address }) => address);
  for (const error of errors) tie(error, byAddress.get(error.address ?? '')?.at(-1));

  const nameless = errors.filter(({ address }) => !address);
  if (!nameless.length) return tied;
  const byContext = groupBy<string | undefined, Step>(left, contextOf);
  for (const error of nameless) {
    const quoted = quotedBy(error).filter((step) => left.has(step));
    const inBlock = error.context ? quoted.filter((step) => contextOf(step) === error.context) : quoted;
    tie(error, only(byContext.get(error.context)) ?? inBlock[0]);
  }
  // As many errors as instances: all have failed, though nothing tells which error is whose.
  for (const [context, same] of groupBy(nameless, (error) => error.context)) {
    const instances = byContext.get(context) ?? [];
    if (same.length >= instances.length) for (const step of instances) step.outcome = 'failed';
  }

  const last = only(nameless.filter((error) => !tied.has(error) && !error.place && !ABOUT_THE_RUN.test(error.summary)));
  if (last) tie(last, only([...left]));
  return tied;
}
