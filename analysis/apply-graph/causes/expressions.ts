import {
  childrenOf,
  remembered,
  spanOf,
  type Conditional,
  type Expression,
  type ObjectLiteral,
  type Step,
} from '../../../parser/index.js';
import { referencesIn } from '../../editing/index.js';
import { evaluate, reachOfSplat, truthOf } from '../../evaluate/index.js';
import { traceCall } from './calls.js';
import {
  absentFrom,
  anyMemberOf,
  itemsOf,
  listFlow,
  madeFrom,
  mapFlow,
  memberAt,
  NOTHING,
  oneOf,
  pickedBy,
  reducedFrom,
  resizedBy,
  type Flow,
  type Key,
} from './flow.js';
import { keyOf, type Frame } from './frame.js';
import { traceLoop } from './loops.js';
import { plainSource } from './sources.js';

const ARITHMETIC = new Set(['+', '-', '*', '/']);

function splatOver(flow: Flow, each: (item: Flow) => Flow): Flow {
  const items = flow.isList ? itemsOf(flow) : undefined;
  if (items) return resizedBy(listFlow(items.map(each)), flow.resizers);
  // A splat wraps a single object in a list.
  if (flow.members ?? flow.isObject) return listFlow([each(flow)]);
  const find: Flow['find'] = (key, depth) => each(memberAt(flow, key, depth) ?? NOTHING);
  return { sources: each(anyMemberOf(flow)).sources, find };
}

function keptAnyMember(flow: Flow, { kept: { anyMembers } }: Frame): Flow {
  const member = anyMembers.get(flow) ?? anyMemberOf(flow);
  anyMembers.set(flow, member);
  return member;
}

export function traceSteps(source: Flow, steps: readonly Step[], frame: Frame): Flow {
  let flow = source;
  for (const [i, step] of steps.entries()) {
    if (flow.isAbsent) break;
    if (step.kind === 'attribute') flow = memberAt(flow, step.name) ?? absentFrom(flow, step.name);
    else if (step.kind === 'index') {
      const key = keyOf(step.key, frame);
      const found = key === undefined ? keptAnyMember(flow, frame) : memberAt(flow, key);
      flow = found ? pickedBy(found, trace(step.key, frame)) : absentFrom(flow, key ?? '');
    } else {
      const later = steps.slice(i + 1);
      const reach = reachOfSplat(step.dotted, later);
      const all = splatOver(flow, (item) => traceSteps(item, later.slice(0, reach), frame));
      return traceSteps(all, later.slice(reach), frame);
    }
  }
  return flow;
}

function traceObject({ items }: ObjectLiteral, frame: Frame): Flow {
  const all = items.map((item) => ({ ...item, name: keyOf(item.key, frame), flow: trace(item.value, frame) }));
  const named = all.flatMap(({ name, flow }) => (name === undefined ? [] : [[name, flow] as const]));
  if (named.length === all.length) return mapFlow(named);
  const unnamed = all.filter(({ name }) => name === undefined);
  const whole = madeFrom([mapFlow(named), ...unnamed.flatMap(({ key, flow }) => [trace(key, frame), flow])]);
  const mayBeUnder = (key: Key): Flow[] =>
    all.filter(({ name }) => name === undefined || String(name) === String(key)).map(({ flow }) => flow);
  return { sources: whole.sources, find: (key) => oneOf(mayBeUnder(key)) };
}

function traceConditional({ condition, whenTrue, whenFalse }: Conditional, frame: Frame): Flow {
  const truth = truthOf(evaluate(condition, frame.environment));
  const branches = truth === undefined ? [whenTrue, whenFalse] : [truth ? whenTrue : whenFalse];
  return pickedBy(oneOf(branches.map((branch) => trace(branch, frame))), trace(condition, frame));
}

function traceByKind(expression: Expression, frame: Frame): Flow {
  switch (expression.kind) {
    case 'literal':
      return { sources: [plainSource('literal', '', spanOf(frame.environment.file, expression))] };
    case 'reference': {
      const named = frame.names.get(expression.root);
      return named ? traceSteps(named, expression.steps, frame) : frame.resolve(expression, frame);
    }
    case 'access':
      return traceSteps(trace(expression.source, frame), expression.steps, frame);
    case 'call':
      return traceCall(trace, expression, frame);
    case 'tuple':
      return listFlow(expression.items.map((item) => trace(item, frame)));
    case 'object':
      return traceObject(expression, frame);
    case 'for':
      return traceLoop(trace, expression, frame);
    case 'conditional':
      return traceConditional(expression, frame);
    case 'operation': {
      const parts = childrenOf(expression).map((part) => trace(part, frame));
      return expression.rest.every(({ operator }) => ARITHMETIC.has(operator)) ? madeFrom(parts) : reducedFrom(parts);
    }
    case 'template':
    case 'unary':
    case 'parentheses': {
      const parts = childrenOf(expression).map((part) => trace(part, frame));
      return parts.length === 1 && parts[0] ? parts[0] : madeFrom(parts);
    }
  }
}

function isWorthKeeping(expression: Expression, { names }: Frame): boolean {
  if (!names.size || (expression.kind !== 'call' && expression.kind !== 'for')) return false;
  return referencesIn(expression).every(({ root }) => !names.has(root));
}

/** Where the value of an expression comes from. It shares the evaluator's budget. */
export function trace(expression: Expression, frame: Frame): Flow {
  const { meter } = frame.environment.surroundings;
  if (--meter.fuel < 0) return { sources: [plainSource('hidden', '', spanOf(frame.environment.file, expression))] };
  meter.depth++;
  const compute = (): Flow => traceByKind(expression, frame);
  const flow = isWorthKeeping(expression, frame) ? remembered(frame.kept.invariants, expression, compute) : compute();
  meter.depth--;
  return flow;
}
