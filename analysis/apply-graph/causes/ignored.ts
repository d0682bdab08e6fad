// A replacement is planned with all its arguments, so the plan shows even a change that `ignore_changes` holds back.
import { stepKey, type Block, type Step } from '../../../parser/index.js';
import { ignoredReferences } from '../../predict/index.js';
import { entriesOf, mapFlow, memberAt, NOTHING, type Flow } from './flow.js';

interface Heeded {
  readonly flow: Flow;
  /** Whether some of its sources may reach only a part that is ignored. */
  readonly mayBeIgnored: boolean;
}

/** Undefined where the members cannot be listed. Only a key in brackets surely ignores something. */
function withoutMember(flow: Flow, [step, ...rest]: readonly Step[]): Flow | undefined {
  if (!step) return NOTHING;
  const key = step.kind === 'index' ? stepKey(step) : undefined;
  const entries = entriesOf(flow);
  if (key === undefined || !entries) return undefined;
  const member = memberAt(flow, key);
  if (!member) return flow;
  const left = withoutMember(member, rest);
  return left && mapFlow([...entries, [key, left]]);
}

function doubtingMember(flow: Flow, steps: readonly Step[]): Flow {
  let member = flow;
  for (const step of steps) member = memberAt(member, stepKey(step) ?? '') ?? NOTHING;
  const names = new Set(member.sources.map(({ name }) => name));
  return { ...flow, sources: flow.sources.map((each) => (names.has(each.name) ? { ...each, isSure: false } : each)) };
}

/** What is left of an argument's value. One that is ignored as a whole never brings a change about. */
export function withoutIgnoredParts(block: Block, name: string, whole: Flow): Heeded {
  const references = ignoredReferences(block);
  const paths = references === 'all' ? [] : references.filter(({ root, steps }) => root === name && steps.length);
  let flow = whole;
  const unlisted: (readonly Step[])[] = [];
  for (const { steps } of paths) {
    const left = withoutMember(flow, steps);
    if (left) flow = left;
    else unlisted.push(steps);
  }
  for (const steps of unlisted) flow = doubtingMember(flow, steps);
  return { flow, mayBeIgnored: unlisted.length > 0 };
}
