import {
  spanOf,
  stepKey,
  within,
  type Attribute,
  type Block,
  type Declaration,
  type Expression,
  type Module,
  type Reference,
  type Step,
} from '../../../parser/index.js';
import { ID_ARGUMENT, NORMALISED } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import {
  addLocal,
  asOperand,
  inClause,
  isNullLiteral,
  referencesIn,
  repetitionArgument,
  replace,
  rewritten,
  slug,
  soleReference,
  sourceText,
  variableOf,
  type EditBuilder,
  type Replacement,
} from '../../editing/index.js';
import type { Knot } from '../proposal.js';
import { editable, type Editable } from '../editable.js';
import { unfit } from '../unfit.js';
import { needsInstance } from './may-fail.js';

/** One hoist in one module. */
export interface Hoist {
  readonly knot: Knot;
  readonly reader: Editable;
  readonly builder: EditBuilder;
  /** What has been lifted or declared so far, so that nothing is twice. */
  readonly made: Map<string, Lifted | undefined>;
  /** The arguments that get the value, as `TYPE.ARGUMENT`, of which nothing says what the provider does with them. */
  readonly unknownUses: Set<string>;
  /** The resources whose provisioners may use the value. */
  readonly unknownCommands: Set<string>;
  /** What the way to the value costs. */
  readonly costs: Set<string>;
  /** Handed down, since a lifted value may itself need another lifted. */
  readonly readWithout: (hoist: Hoist, reference: Reference, variables: readonly Replacement[]) => Substitute;
}

export type Substitute = Replacement & { readonly lifted: Lifted; readonly attribute: string };

export interface Lifted {
  readonly code: string;
  /** Whether `code` is a collection with one member for each instance. */
  readonly perInstance: boolean;
  /** `forwarded` is another resource's attribute, passed on unchanged. */
  readonly origin: 'written' | 'forwarded' | 'built';
  readonly expression?: Expression;
}

/** Whether two copies of the code would give two values. */
export const differsEachTime = (code: string): boolean => /\b(timestamp|uuid|bcrypt)\(/.test(code);

export function targetOf(module: Module | undefined, { target }: Reference): Declaration {
  return module?.declarations.get(target) ?? unfit('something that it needs is not declared here');
}

export function once(hoist: Hoist, key: string, make: () => Lifted): Lifted {
  if (hoist.made.has(key)) return hoist.made.get(key) ?? unfit('the value needs itself');
  hoist.made.set(key, undefined);
  const lifted = make();
  hoist.made.set(key, lifted);
  return lifted;
}

/** The argument that steps such as `.name` or `.metadata[0].name` read, and how many steps that takes. */
export function writtenArgument(
  { type, block }: Declaration,
  steps: readonly Step[],
): { attribute: Attribute; used: number } | undefined {
  const first = String(stepKey(steps[0]));
  const name = first === 'id' ? (ID_ARGUMENT[type] ?? first) : first;
  const [nested, another] = block.blocks.filter((inner: Block) => inner.type === name);
  const attribute =
    nested && !another && stepKey(steps[1]) === 0
      ? nested.attributes.get(String(stepKey(steps[2])))
      : block.attributes.get(name);
  if (!attribute || isNullLiteral(attribute.value) || NORMALISED.test(name)) return undefined;
  return isIgnored(block, name)
    ? unfit('`ignore_changes` lets the real value differ')
    : { attribute, used: nested ? 3 : 1 };
}

/** Code for every instance, from code in which `each` and `count` have become loop variables. */
export function overInstances({ knot }: Hoist, { block }: Declaration, code: string): string {
  const repetition = repetitionArgument(block) ?? unfit('it has no instances to go through');
  const collection = sourceText(knot.configuration.files, spanOf(block.file, repetition.value));
  return repetition.name === 'count'
    ? `[for each_index in range(${collection}) : ${code}]`
    : `{ for each_key, each_value ${inClause(collection)} : each_key => ${code} }`;
}

function loopVariables(expression: Expression): Replacement[] {
  return referencesIn(expression).flatMap(({ root, start, steps: [step] }) =>
    root === 'each' || root === 'count'
      ? [{ start, end: (step ?? unfit('`each` is used whole')).end, text: `each_${stepKey(step) ?? ''}` }]
      : [],
  );
}

export function liftArgument(hoist: Hoist, target: Declaration, attribute: Attribute): Lifted {
  return once(hoist, `${target.address} ${attribute.start}`, () => {
    const { knot, reader, builder } = hoist;
    const { files, graph } = knot.configuration;
    const { file, value: expression } = attribute;
    const span = spanOf(file, expression);
    const variable = variableOf(reader.module, expression);
    const isPassed = !!variable && !!reader.scope.caller?.call.block.attributes.has(variable.name);
    if (isNullLiteral(variable?.block.attributes.get('default')?.value) && !isPassed)
      unfit(`its \`${attribute.name}\` may be null, and the provider then chooses one`);
    const variables = loopVariables(expression);
    // A reference back into the knot stays in the target, since it is the order to keep. The copy gets its value.
    const backwards = target.references.filter((reference) => {
      const node = graph.byId.get(reader.scope.prefix + reference.target);
      return (
        reference.file === file &&
        within(reference, expression) &&
        node?.kind === 'resource' &&
        knot.cycle.nodes.has(node)
      );
    });
    const resolved = backwards.map((reference) => hoist.readWithout(hoist, reference, variables));
    if (resolved.some(({ lifted }) => lifted.origin === 'built')) unfit('a name is made from a built value');
    const code = rewritten(files, span, [...resolved, ...variables]);
    const sole = soleReference(target, expression);
    if (sole && !variables.length)
      return {
        code: resolved[0]?.text ?? sourceText(files, sole),
        perInstance: false,
        expression,
        origin: /^(var|local)\./.test(sole.target) || backwards.length ? 'written' : 'forwarded',
      };

    editable({ scope: reader.scope, declaration: target });
    if (backwards.length && differsEachTime(code)) unfit('a copy would differ');
    const perInstance = variables.length > 0 || needsInstance(hoist, target, expression);
    const name = slug(attribute.name.startsWith(target.name) ? attribute.name : `${target.name}_${attribute.name}`);
    const local = addLocal(
      builder,
      reader.module,
      target.block,
      perInstance ? `${name}s` : name,
      perInstance ? overInstances(hoist, target, asOperand(code)) : code,
    );
    const key = target.block.attributes.has('count') ? 'count.index' : 'each.key';
    if (!backwards.length) replace(builder, span, perInstance ? `${local}[${key}]` : local);
    return { code: local, perInstance, origin: 'written', expression };
  });
}
