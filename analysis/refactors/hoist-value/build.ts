import { allowsProviderFrom, providerNodeOf, stepKey, textOf, type Declaration } from '../../../parser/index.js';
import {
  addLocal,
  argumentText,
  freshName,
  insertBefore,
  inTemplate,
  isNullLiteral,
  quote,
  repetitionArgument,
  slug,
  soleReference,
  variableOf,
} from '../../editing/index.js';
import { BUILT_VALUES, PLACEHOLDERS, type Placeholder } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import { unfit } from '../proposal.js';
import { liftArgument, once, overInstances, type Hoist, type Lifted } from './lift.js';

type Row<Kind> = Extract<Placeholder, { kind: Kind }>;

/** The resource whose value is being built. */
interface Building {
  readonly hoist: Hoist;
  readonly target: Declaration;
  /** The loop variable that picks one of its instances. */
  readonly instanceKey: string;
}

/** The partition, region, account or project, under the target's own provider configuration. */
function providerFact(hoist: Hoist, target: Declaration, type: string): string {
  const { knot, reader, builder } = hoist;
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
      existing?.name ?? freshName(builder, reader.module, `data.${type}.`, slug(provider.split('.')[1] ?? 'current'));
    if (!existing)
      insertBefore(
        builder,
        target.block,
        `data "${type}" "${name}" ${provider ? `{\nprovider = ${provider}\n}` : '{}'}`,
      );
    return { code: `data.${type}.${name}`, perInstance: false, origin: 'written' };
  }).code;
}

/** Code that gives one of the target's arguments without waiting for the target. */
function argumentCode({ hoist, target, instanceKey }: Building, name: string): string {
  const attribute = target.block.attributes.get(name);
  if (!attribute || isNullLiteral(attribute.value) || isIgnored(target.block, name))
    return unfit(`its \`${name}\` is generated`);
  const { code, perInstance } = liftArgument(hoist, target, attribute);
  return perInstance ? `${code}[${instanceKey}]` : code;
}

function dataCode(building: Building, { type, attribute, argument, formerly }: Row<'data'>): string {
  const { hoist, target } = building;
  if (argument && target.block.attributes.has(argument)) return argumentCode(building, argument);
  const modules = [hoist.reader.module, hoist.knot.configuration.root.module];
  const isOld = formerly && !allowsProviderFrom(modules, formerly.until);
  return `${providerFact(hoist, target, type)}.${isOld ? formerly.attribute : attribute}`;
}

/** The cloud of the target's provider; empty when no literal names it. */
function cloudOf({ hoist: { knot, reader }, target }: Building, { cloud }: Row<'host'>): string {
  const { graph, declared } = knot.configuration;
  const provider = providerNodeOf(graph.byId.get(reader.scope.prefix + target.address));
  const settings = provider && declared[provider.index]?.declaration.block.attributes;
  if (settings?.has(cloud.custom)) return '';
  const written = settings?.get(cloud.argument);
  return written ? (textOf(written.value) ?? '') : cloud.usual;
}

function holderText(building: Building, row: Row<'holder'>): string {
  const holder = building.target.block.attributes.get(row.argument)?.value;
  if (!holder || textOf(holder) === row.usual) return '';
  const readsName = holder.kind === 'reference' && stepKey(holder.steps.at(-1)) === row.nameAttribute;
  if (!readsName && !row.nameText.test(textOf(holder) ?? '')) unfit(row.doubt);
  return `${inTemplate(argumentCode(building, row.argument))}/`;
}

function placeholderText(building: Building, row: Placeholder): string {
  switch (row.kind) {
    case 'data':
      return inTemplate(dataCode(building, row));
    case 'host':
      return (
        row.hosts[cloudOf(building, row)] ?? unfit('its host name depends on a cloud that the source does not name')
      );
    case 'trimmed':
      return inTemplate(`trimprefix(${argumentCode(building, row.argument)}, ${quote(row.prefix)})`);
    case 'holder':
      return holderText(building, row);
  }
}

/** An attribute of the resource that an argument refers to. */
function parentText({ hoist, target }: Building, argument: string, attribute: string): string {
  const reference = soleReference(target, target.block.attributes.get(argument)?.value);
  const parent = hoist.reader.module.declarations.get(reference?.target ?? '');
  if (!parent || repetitionArgument(parent.block)) unfit('the parent is not known');
  return inTemplate(build(hoist, parent, attribute).code);
}

function textWithDefault(building: Building, name: string, fallback: string): string {
  const { hoist, target } = building;
  const written = target.block.attributes.get(name)?.value;
  if (!written) return fallback;
  const variable = variableOf(hoist.reader.module, written);
  const isOptional =
    variable && isNullLiteral(variable.block.attributes.get('default')?.value) && !isIgnored(target.block, name);
  return inTemplate(isOptional ? `coalesce(${variable.address}, ${quote(fallback)})` : argumentCode(building, name));
}

/** The part of a quoted string that takes the place of what a format has between braces. */
function fillIn(building: Building, placeholder: string): string {
  const row = PLACEHOLDERS[placeholder];
  if (row) return placeholderText(building, row);
  const [name = '', fallback] = placeholder.split('=');
  if (fallback !== undefined) return textWithDefault(building, name, fallback);
  const [argument = '', attribute] = name.split('.');
  return attribute ? parentText(building, argument, attribute) : inTemplate(argumentCode(building, argument));
}

export function build(hoist: Hoist, target: Declaration, attribute: string): Lifted {
  const format =
    (target.kind === 'resource' && BUILT_VALUES[target.type]?.[attribute]) ||
    unfit('the value exists only once the object does');
  return once(hoist, `${target.address} ${attribute}`, () => {
    const instanceKey = target.block.attributes.has('count') ? 'each_index' : 'each_key';
    const building = { hoist, target, instanceKey };
    const text = String(format).replace(/\{([^}]+)\}/g, (_, placeholder: string) => fillIn(building, placeholder));
    const code = `"${text}"`;
    const perInstance = code.includes(`[${instanceKey}]`);
    const name = slug(`${target.name}_${attribute}${perInstance ? 's' : ''}`);
    return {
      code: addLocal(
        hoist.builder,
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
