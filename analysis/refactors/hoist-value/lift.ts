import {
  spanOf,
  stepKey,
  textOf,
  within,
  type Attribute,
  type Block,
  type Declaration,
  type Expression,
  type Reference,
  type Step,
} from '../../../parser/index.js';
import { isIgnored } from '../../timing/index.js';
import {
  addLocal,
  argumentText,
  asOperand,
  freshName,
  inClause,
  inTemplate,
  insertBefore,
  quote,
  replace,
  rewritten,
  slug,
  sourceText,
  type Draft,
  type Replacement,
} from '../editing/index.js';
import { editable, unfit, type Editable, type Knot } from '../proposal.js';
import {
  highestVersion,
  isNullLiteral,
  prefixOf,
  referencesIn,
  repetitionArgument,
  soleReference,
  stepsAfter,
  unwrap,
  variableOf,
} from '../syntax.js';
import { BUILT_VALUES, ID_ARGUMENT, NORMALISED, PROVIDER_FACTS } from './formats.js';

/** One hoist in one module. */
export interface Hoist {
  readonly knot: Knot;
  readonly reader: Editable;
  readonly draft: Draft;
  /** What has been lifted or declared so far, so that nothing is twice. */
  readonly made: Map<string, Lifted | undefined>;
}

export interface Lifted {
  readonly code: string;
  /** Whether `code` is a collection with one member for each instance. */
  readonly perInstance: boolean;
  /** `forwarded` is another resource's attribute, passed on unchanged. */
  readonly origin: 'written' | 'forwarded' | 'built';
  readonly expression?: Expression;
}

function once(hoist: Hoist, key: string, make: () => Lifted): Lifted {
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
  return isIgnored(block, name) ? unfit('the real value may differ') : { attribute, used: nested ? 3 : 1 };
}

/** Code for every instance, from code in which `each` and `count` have become loop variables. */
function overInstances({ knot }: Hoist, { block }: Declaration, code: string): string {
  const repetition = repetitionArgument(block) ?? unfit('not repeated');
  const collection = sourceText(knot.configuration.files, spanOf(block.file, repetition.value));
  return repetition.name === 'count'
    ? `[for each_index in range(${collection}) : ${code}]`
    : `{ for each_key, each_value ${inClause(collection)} : each_key => ${code} }`;
}

function loopVariables(expression: Expression): Replacement[] {
  return referencesIn(expression).flatMap(({ root, start, steps: [step] }) =>
    root === 'each' || root === 'count'
      ? [{ start, end: (step ?? unfit('bare each')).end, text: `each_${stepKey(step) ?? ''}` }]
      : [],
  );
}

export function liftArgument(hoist: Hoist, target: Declaration, attribute: Attribute): Lifted {
  return once(hoist, `${target.address} ${attribute.start}`, () => {
    const { knot, reader, draft } = hoist;
    const { files, graph } = knot.configuration;
    const { file, value: expression } = attribute;
    const span = spanOf(file, expression);
    if (
      isNullLiteral(variableOf(reader.module, expression)?.block.attributes.get('default')?.value) &&
      !reader.scope.caller?.call.block.attributes.has(variableOf(reader.module, expression)?.name ?? '')
    ) {
      unfit('the provider may generate it');
    }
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
    const resolved = backwards.map((reference) => readWithout(hoist, reference, variables));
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
    if (backwards.length && /\b(timestamp|uuid|bcrypt)\(/.test(code)) unfit('a copy would differ');
    const perInstance = variables.length > 0;
    const name = slug(attribute.name.startsWith(target.name) ? attribute.name : `${target.name}_${attribute.name}`);
    const local = addLocal(
      draft,
      reader.module,
      target.block,
      perInstance ? `${name}s` : name,
      perInstance ? overInstances(hoist, target, asOperand(code)) : code,
    );
    if (!backwards.length)
      replace(
        draft,
        span,
        perInstance ? `${local}[${target.block.attributes.has('count') ? 'count.index' : 'each.key'}]` : local,
      );
    return { code: local, perInstance, origin: 'written', expression };
  });
}

/** The partition, region, account or project, under the target's own provider configuration. */
function providerFact(hoist: Hoist, target: Declaration, type: string): string {
  const { knot, reader, draft } = hoist;
  const providerOf = ({ block }: Declaration): string =>
    argumentText(knot.configuration.files, block, 'provider') ?? '';
  const provider = providerOf(target);
  return once(hoist, `${type} ${provider}`, () => {
    const isPlain = ({ block }: Declaration): boolean =>
      !block.blocks.length && [...block.attributes.keys()].every((name) => name === 'provider');
    const existing = [...reader.module.declarations.values()].find(
      (data) =>
        data.kind === 'data' && data.type === type && !data.check && isPlain(data) && providerOf(data) === provider,
    );
    const name =
      existing?.name ?? freshName(draft, reader.module, `data.${type}.`, slug(provider.split('.')[1] ?? 'current'));
    if (!existing)
      insertBefore(draft, target.block, `data "${type}" "${name}" ${provider ? `{\nprovider = ${provider}\n}` : '{}'}`);
    return { code: `data.${type}.${name}`, perInstance: false, origin: 'written' };
  }).code;
}

function fillIn(hoist: Hoist, target: Declaration, placeholder: string, instanceKey: string): string {
  const { knot, reader } = hoist;
  const { attributes } = target.block;
  const argument = (name: string): string => {
    const attribute = attributes.get(name);
    if (!attribute || isNullLiteral(attribute.value) || isIgnored(target.block, name))
      return unfit(`${name} is generated`);
    const { code, perInstance } = liftArgument(hoist, target, attribute);
    return perInstance ? `${code}[${instanceKey}]` : code;
  };
  const fact = PROVIDER_FACTS[placeholder];
  if (fact) {
    if (fact.argument && attributes.has(fact.argument)) return inTemplate(argument(fact.argument));
    const isOldRegion =
      placeholder === 'REGION' && highestVersion([reader.module, knot.configuration.root.module], 'aws') < 6000;
    return inTemplate(`${providerFact(hoist, target, fact.type)}.${isOldRegion ? 'name' : fact.attribute}`);
  }
  if (placeholder === 'PARAMETER') return inTemplate(`trimprefix(${argument('name')}, "/")`);
  if (placeholder === 'BUS') {
    const bus = attributes.get('event_bus_name')?.value;
    if (!bus || textOf(bus) === 'default') return '';
    const isName =
      /^(?!arn:)./.test(textOf(bus) ?? '') || (bus.kind === 'reference' && stepKey(bus.steps.at(-1)) === 'name');
    return isName ? `${inTemplate(argument('event_bus_name'))}/` : unfit('the bus may be an ARN or the default');
  }
  if (placeholder.startsWith('^')) {
    const parent = reader.module.declarations.get(
      soleReference(target, attributes.get(placeholder.slice(1))?.value)?.target ?? '',
    );
    return parent && !repetitionArgument(parent.block)
      ? inTemplate(build(hoist, parent, 'arn').code)
      : unfit('the parent is not known');
  }
  const [name = '', fallback] = placeholder.split('=');
  if (fallback === undefined) return inTemplate(argument(name));
  const written = attributes.get(name)?.value;
  if (!written) return fallback;
  const variable = variableOf(reader.module, written);
  const isOptional =
    variable && isNullLiteral(variable.block.attributes.get('default')?.value) && !isIgnored(target.block, name);
  return inTemplate(isOptional ? `coalesce(${variable.address}, ${quote(fallback)})` : argument(name));
}

function build(hoist: Hoist, target: Declaration, attribute: string): Lifted {
  const format =
    (target.kind === 'resource' && BUILT_VALUES[target.type]?.[attribute]) || unfit('the cloud generates it');
  return once(hoist, `${target.address} ${attribute}`, () => {
    const instanceKey = target.block.attributes.has('count') ? 'each_index' : 'each_key';
    const code = `"${String(format).replace(/\{([^}]+)\}/g, (_, placeholder: string) => fillIn(hoist, target, placeholder, instanceKey))}"`;
    const perInstance = code.includes(`[${instanceKey}]`);
    const name = slug(`${target.name}_${attribute}${perInstance ? 's' : ''}`);
    return {
      code: addLocal(
        hoist.draft,
        hoist.reader.module,
        target.block,
        name,
        perInstance ? overInstances(hoist, target, code) : code,
      ),
      perInstance,
      origin: 'built',
    };
  });
}

/** What to write in place of a reference to a resource's attribute, so that it no longer waits for the resource. */
export function readWithout(
  hoist: Hoist,
  reference: Reference,
  variables: readonly Replacement[] = [],
): Replacement & { lifted: Lifted; attribute: string } {
  const target = hoist.reader.module.declarations.get(reference.target) ?? unfit('not declared');
  const steps = stepsAfter(reference);
  const selector = repetitionArgument(target.block) ? steps[0] : undefined;
  const rest = steps.slice(selector ? 1 : 0);
  if (selector?.kind === 'attribute' || stepKey(rest[0]) === undefined) unfit('the whole object is read');
  const attribute = String(stepKey(rest[0]));
  const written = writtenArgument(target, rest);
  const lifted = written ? liftArgument(hoist, target, written.attribute) : build(hoist, target, attribute);
  const used = (selector ? 1 : 0) + (written?.used ?? 1);
  if (selector?.kind === 'splat' && used < steps.length) unfit('the splat goes on');
  const code =
    selector?.kind === 'splat' && !lifted.perInstance ? overInstances(hoist, target, lifted.code) : lifted.code;
  const key =
    selector?.kind === 'index' && lifted.perInstance
      ? `[${rewritten(hoist.knot.configuration.files, spanOf(reference.file, unwrap(selector.key)), variables)}]`
      : '';
  return { ...prefixOf(reference, used), text: code + key, lifted, attribute };
}
