import {
  referencesOf,
  spanOf,
  stepKey,
  textOf,
  within,
  type Declaration,
  type Edge,
  type Expression,
  type For,
  type Module,
  type Reference,
  type Step,
} from '../../parser/index.js';
import { readsWholeCall, repetitionsOf } from '../predict/index.js';
import {
  addLocal,
  asOperand,
  createEditBuilder,
  keyText,
  listed,
  prefixOf,
  quote,
  referencesIn,
  repetitionArgument,
  replace,
  sourceText,
  stepsAfter,
  surroundings,
  unwrap,
  type EditBuilder,
} from '../editing/index.js';
import {
  distinct,
  editable,
  NO_MIGRATION,
  referencesTo,
  RISK,
  scopesOf,
  unfit,
  writerOf,
  type Candidate,
  type Editable,
  type Knot,
  type Proposal,
} from './proposal.js';

interface Narrowing {
  readonly knot: Knot;
  readonly writer: Editable;
  readonly call: Declaration;
  readonly builder: EditBuilder;
  readonly outputs: Set<string>;
  /** Set once instance keys have been spelled out. */
  spellsKeys: boolean;
}

const outputOf = (step: Step | undefined): string => String(stepKey(step) ?? unfit('the whole object is used'));

/** The call's instances, with `each` giving the code for one. Only a literal key reaches a single output. */
function forEachInstance(narrowing: Narrowing, shape: 'natural' | 'list', each: (instance: string) => string): string {
  const { knot, writer, call } = narrowing;
  const repetition = repetitionArgument(call.block);
  if (!repetition) return shape === 'list' ? `[${each(call.address)}]` : each(call.address);
  const instances = (keys: readonly (string | number)[]): string[] =>
    keys.map((key) => each(`${call.address}[${typeof key === 'number' ? key : quote(key)}]`));
  const sequence = (open: string, items: readonly string[], close: string): string =>
    open === '[' && items.join(', ').length < 70
      ? `[${items.join(', ')}]`
      : `${open}\n${items.map((item) => item + (open === '[' ? ',' : '')).join('\n')}\n${close}`;
  const numbered = (count: Expression): string | undefined =>
    count.kind === 'literal' && typeof count.value === 'number' && count.value <= 50
      ? sequence('[', instances([...Array(count.value).keys()]), ']')
      : undefined;

  const count = unwrap(repetition.value);
  const branches =
    repetition.name === 'count' && count.kind === 'conditional'
      ? [numbered(count.whenTrue), numbered(count.whenFalse)]
      : [];
  if (count.kind === 'conditional' && branches[0] && branches[1]) {
    return `${sourceText(knot.configuration.files, spanOf(call.span.file, count.condition))} ? ${branches[0]} : ${branches[1]}`;
  }
  const keyLists = scopesOf(knot.configuration, writer.module)
    .flatMap((scope) => repetitionsOf(knot.run, { scope, declaration: call }))
    .map(({ instances: all }) => all.map(({ key }) => key ?? unfit('the keys are not known')));
  const [keys] = keyLists;
  if (!keys?.length || keys.length > 50 || keyLists.some((other) => String(other) !== String(keys)))
    return unfit('the keys differ between calls');
  narrowing.spellsKeys = true;
  const items = instances(keys);
  return repetition.name === 'count' || shape === 'list'
    ? sequence('[', items, ']')
    : sequence(
        '{',
        items.map((item, i) => `${keyText(String(keys[i]))} = ${item}`),
        '}',
      );
}

function projection(narrowing: Narrowing, outputs: readonly string[]): (instance: string) => string {
  for (const output of outputs) narrowing.outputs.add(output);
  const fields = (instance: string): string[] => distinct(outputs).map((output) => `${output} = ${instance}.${output}`);
  return (instance) =>
    fields(instance).length > 1 ? `{\n${fields(instance).join('\n')}\n}` : `{ ${fields(instance).join()} }`;
}

function readsOfLoop(loop: For): string[] {
  const uses = [loop.key, loop.value, loop.condition].flatMap((part) => (part ? referencesIn(part) : []));
  return uses.filter(({ root }) => root === loop.valueName).map(({ steps }) => outputOf(steps[0]));
}

/** The outputs that are read from a whole module object, given the steps after it and what it stands in. */
function outputsRead(
  narrowing: Narrowing,
  module: Module,
  holder: Declaration,
  reference: Reference,
  steps: readonly Step[],
  isCollection: boolean,
  depth: number,
): string[] {
  if (steps.length > Number(isCollection)) return [outputOf(steps[Number(isCollection)])];
  const [parent, grandparent] = surroundings(reference).filter(({ kind }) => kind !== 'parentheses');
  const collection = isCollection && !steps.length;
  const isValues = collection && parent?.kind === 'call' && parent.name === 'values';
  const user = isValues ? grandparent : parent;
  if (user?.kind === 'for' && collection && within(reference, user.collection)) return readsOfLoop(user);
  if (user?.kind === 'access' && within(reference, user.source)) return [outputOf(user.steps[Number(collection)])];
  if (user?.kind === 'call' && user.name === 'lookup' && !collection)
    return [textOf(user.args[1]) ?? unfit('a key is computed')];
  if (user?.kind === 'call' && user.name === 'one' && grandparent?.kind === 'access')
    return [outputOf(grandparent.steps[0])];
  if (parent || depth > 8) return unfit('the whole object is used');

  // The object is handed on, to a local value or to another module's variable.
  const scope = scopesOf(narrowing.knot.configuration, module)[0];
  const receiver =
    holder.kind === 'module' ? scope?.children.get(holder.name)?.module : holder.kind === 'local' ? module : undefined;
  if (!receiver || reference.role !== 'argument') return unfit('the whole object is used');
  const address = holder.kind === 'local' ? holder.address : `var.${reference.holder.name}`;
  let type =
    holder.kind === 'module' ? receiver.declarations.get(address)?.block.attributes.get('type')?.value : undefined;
  if (collection && type?.kind === 'call') type = type.args[0];
  const fields = type?.kind === 'call' && type.name === 'object' ? type.args[0] : undefined;
  if (fields?.kind === 'object') return fields.items.flatMap(({ key }) => textOf(key) ?? []);
  return referencesTo(receiver, address).flatMap((use) =>
    outputsRead(narrowing, receiver, use.declaration, use.reference, stepsAfter(use.reference), collection, depth + 1),
  );
}

function narrow(narrowing: Narrowing, reference: Reference): void {
  const { builder, writer, call, knot } = narrowing;
  const { files } = knot.configuration;
  const steps = stepsAfter(reference);
  const [first, second] = steps;
  const [parent] = surroundings(reference);
  const isRepeated = !!repetitionArgument(call.block);
  const put = (span: { file: string; start: number; end: number }, code: string): void => {
    const around = surroundings(reference).find((expression) => !within(expression, span));
    const standsAlone =
      span.end >= reference.end &&
      (!around || around.kind === 'object' || around.kind === 'tuple' || around.kind === 'call');
    replace(builder, span, standsAlone ? code : asOperand(code));
  };
  const select =
    (output: string, rest = '') =>
    (instance: string): string => {
      narrowing.outputs.add(output);
      return `${instance}.${output}${rest}`;
    };
  const textAfter = (step: Step, end: number): string =>
    sourceText(files, { file: reference.file, start: step.end, end });

  if (first?.kind === 'splat' && !first.dotted && second)
    return put(
      reference,
      forEachInstance(narrowing, 'list', select(outputOf(second), textAfter(second, reference.end))),
    );
  if (first?.kind === 'splat' && second && steps.length === 2)
    return put(reference, forEachInstance(narrowing, 'list', select(outputOf(second))));
  if (!isRepeated && first?.kind === 'index') return put(prefixOf(reference, 1), select(outputOf(first))(call.address));
  if (isRepeated && first?.kind === 'index' && second) {
    const output = outputOf(second);
    const key = stepKey(first);
    if (key !== undefined)
      return put(prefixOf(reference, 2), select(output)(sourceText(files, prefixOf(reference, 1))));
    const local = addLocal(
      builder,
      writer.module,
      writer.declaration.block,
      `${call.name}_${output}s`.replace(/ss$/, 's'),
      forEachInstance(narrowing, 'natural', select(output)),
    );
    replace(builder, prefixOf(reference), local);
    return replace(builder, spanOf(reference.file, second), '');
  }
  if (
    parent?.kind === 'for' &&
    parent.collection === reference.syntax &&
    parent.shape === 'tuple' &&
    !parent.condition
  ) {
    const { value } = parent;
    const [step] =
      value.kind === 'reference' && value.root === parent.valueName && referencesIn(value).length === 1
        ? value.steps
        : [];
    if (step)
      return put(
        spanOf(reference.file, parent),
        forEachInstance(narrowing, 'list', select(outputOf(step), textAfter(step, value.end))),
      );
  }
  const declared = writer.scope.children.get(call.name)?.module?.declarations;
  const outputs = outputsRead(narrowing, writer.module, writer.declaration, reference, steps, isRepeated, 0).filter(
    (name) => declared?.has(`output.${name}`),
  );
  if (!outputs.length) unfit('no output is read');
  const project = projection(narrowing, outputs);
  if (stepKey(first) !== undefined) put(prefixOf(reference, 1), project(sourceText(files, prefixOf(reference, 1))));
  else if (!isRepeated || !parent) put(prefixOf(reference), forEachInstance(narrowing, 'natural', project));
  else
    replace(
      builder,
      prefixOf(reference),
      addLocal(
        builder,
        writer.module,
        writer.declaration.block,
        `${call.name}_outputs`,
        forEachInstance(narrowing, 'natural', project),
      ),
    );
}

function attempt(knot: Knot, edge: Edge): Proposal {
  const writer = editable(writerOf(knot.configuration, edge));
  const call = knot.configuration.declared[edge.to.index]?.declaration ?? unfit('the source of the module is missing');
  const narrowing: Narrowing = {
    knot,
    writer,
    call,
    builder: createEditBuilder(knot.configuration.files),
    outputs: new Set(),
    spellsKeys: false,
  };
  for (const reference of referencesOf(edge)) narrow(narrowing, reference);
  const argument = repetitionArgument(call.block)?.name ?? '';
  return {
    kind: 'narrow-reference',
    within: writer.scope,
    subject: `${writer.declaration.address}-${call.address}`,
    builder: narrowing.builder,
    migration: NO_MIGRATION,
    risk: narrowing.spellsKeys ? RISK.losesIdleOrder : RISK.sameValues,
    safety: 'safe',
    title: `Read ${listed([...narrowing.outputs])} of \`${call.address}\`, not the whole module`,
    summary:
      'A splat, a computed key or the bare module object waits for everything in the module. A literal key and an output name wait for that output alone.',
    costs: [
      `\`${writer.declaration.address}\` no longer waits for the rest of \`${call.address}\`.`,
      ...(narrowing.spellsKeys
        ? [
            `Today's instance keys are spelled out. When the \`${argument}\` of \`${call.address}\` changes, change them too.`,
          ]
        : []),
    ],
  };
}

export function* narrowReference(knot: Knot): Iterable<Candidate> {
  for (const edge of knot.edges)
    if (readsWholeCall(edge))
      yield { goal: `read single outputs of \`${edge.to.module}\``, attempt: () => attempt(knot, edge) };
}
