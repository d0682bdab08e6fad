import {
  declarationsOfKind,
  parseExpression,
  providerNodeOf,
  standingOf,
  stepKey,
  textOf,
  type Declaration,
  type Declared,
} from '../../../parser/index.js';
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
import { BUILT_VALUES, OTHER_FORMAT, PLACEHOLDERS, type Placeholder } from '../../knowledge/index.js';
import { stringOf } from '../../evaluate/index.js';
import { isIgnored, valuesOf } from '../../predict/index.js';
import { isEditable } from '../editable.js';
import { unfit } from '../unfit.js';
import { liftArgument, once, overInstances, type Hoist, type Lifted } from './lift.js';
import { needsInstance } from './may-fail.js';

type Row<Kind> = Extract<Placeholder, { kind: Kind }>;

/** The resource whose value is being built. */
interface Building {
  readonly hoist: Hoist;
  readonly target: Declaration;
  /** The loop variable that picks one of its instances. */
  readonly instanceKey: string;
}

const providerText = ({ knot }: Hoist, { block }: Declaration): string =>
  argumentText(knot.configuration.files, block, 'provider') ?? '';

/** A data source of the module that describes the target's own provider configuration. */
function declaredFact({ hoist, target }: Building, type: string): Declaration | undefined {
  const isPlain = ({ block }: Declaration): boolean =>
    !block.blocks.length && [...block.attributes.keys()].every((name) => name === 'provider');
  const candidates = declarationsOfKind(hoist.reader.module, 'data').filter(
    (data) => data.type === type && !data.check && isPlain(data),
  );
  return candidates.find((data) => providerText(hoist, data) === providerText(hoist, target));
}

function addedFact({ hoist, target }: Building, { type, cost }: Row<'data'>): string {
  const { reader, builder } = hoist;
  const provider = providerText(hoist, target);
  return once(hoist, `${type} ${provider}`, () => {
    const name = freshName(builder, reader.module, `data.${type}.`, slug(provider.split('.')[1] ?? 'current'));
    insertBefore(builder, target.block, `data "${type}" "${name}" ${provider ? `{\nprovider = ${provider}\n}` : '{}'}`);
    if (cost) hoist.costs.add(cost);
    return { code: `data.${type}.${name}`, perInstance: false, origin: 'written' };
  }).code;
}

function providerOf({ hoist: { knot, reader }, target }: Building): Declared | undefined {
  const { graph, declared } = knot.configuration;
  const provider = providerNodeOf(graph.byId.get(reader.scope.prefix + target.address));
  return provider && declared[provider.index];
}

/** An argument of the target's provider block, where that is in the same module and surely sets it. */
function settingCode(building: Building, name: string): string | undefined {
  const { hoist } = building;
  const provider = providerOf(building);
  const attribute =
    provider?.scope === hoist.reader.scope ? provider.declaration.block.attributes.get(name) : undefined;
  if (!provider || !attribute || !isEditable(provider) || repetitionArgument(provider.declaration.block))
    return undefined;
  const fallback = variableOf(hoist.reader.module, attribute.value)?.block.attributes.get('default')?.value;
  const mayBeUnset = [attribute.value, fallback].some((value) => isNullLiteral(value) || textOf(value) === '');
  return mayBeUnset ? undefined : liftArgument(hoist, provider.declaration, attribute).code;
}

/** Code that gives one of the target's arguments without waiting for the target. */
function argumentCode({ hoist, target, instanceKey }: Building, name: string): string {
  const attribute = target.block.attributes.get(name);
  if (!attribute || isNullLiteral(attribute.value) || isIgnored(target.block, name))
    return unfit(`its \`${name}\` is generated`);
  const { code, perInstance } = liftArgument(hoist, target, attribute);
  return perInstance ? `${code}[${instanceKey}]` : code;
}

function acceptedName({ knot, reader }: Hoist, { attribute, renamed }: Row<'data'>): string {
  const standing = renamed && standingOf(knot.configuration, reader.module, renamed.in);
  if (!renamed || standing === 'reached') return attribute;
  return standing === 'before' ? renamed.before : renamed.throughout;
}

/** The partition, region, account or project, from the first place that has it. */
function dataCode(building: Building, row: Row<'data'>): string {
  const { argument, setting, ifDeclared } = row;
  if (argument && building.target.block.attributes.has(argument)) return argumentCode(building, argument);
  const attribute = acceptedName(building.hoist, row);
  const declared = declaredFact(building, row.type);
  if (declared) return `${declared.address}.${attribute}`;
  const other = ifDeclared && declaredFact(building, ifDeclared.type);
  if (other) return `${other.address}.${ifDeclared.attribute}`;
  return (setting && settingCode(building, setting)) ?? `${addedFact(building, row)}.${attribute}`;
}

/** The cloud of the target's provider; empty when no literal names it. */
function cloudOf(building: Building, { cloud }: Row<'host'>): string {
  const settings = providerOf(building)?.declaration.block.attributes;
  if (settings?.has(cloud.custom)) return '';
  const written = settings?.get(cloud.argument);
  return written ? (textOf(written.value) ?? '') : cloud.usual;
}

function checkHost({ hoist }: Building, { otherIfSet }: Row<'host'>): void {
  const declarations = [...hoist.reader.module.declarations.values()];
  const other = otherIfSet && declarations.find(({ block }) => block.attributes.has(otherIfSet));
  if (other) unfit(`\`${other.address}\` sets \`${otherIfSet}\`, which gives another host name`);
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
    case 'parent':
      return parentText(building, row);
    case 'host':
      checkHost(building, row);
      if (row.unless) building.hoist.costs.add(row.unless);
      return (
        row.hosts[cloudOf(building, row)] ?? unfit('its host name depends on a cloud that the source does not name')
      );
    case 'trimmed':
      return inTemplate(`trimprefix(${argumentCode(building, row.argument)}, ${quote(row.prefix)})`);
    case 'holder':
      return holderText(building, row);
  }
}

function parentText({ hoist, target }: Building, { argument, type, attribute }: Row<'parent'>): string {
  const reference = soleReference(target, target.block.attributes.get(argument)?.value);
  const parent = hoist.reader.module.declarations.get(reference?.target ?? '');
  if (parent?.type !== type || repetitionArgument(parent.block)) unfit('the parent is not known');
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
  return inTemplate(argumentCode(building, name));
}

function checkFormat({ knot, reader }: Hoist, declaration: Declaration): void {
  const row = OTHER_FORMAT.get(declaration.type);
  const written = row && declaration.block.attributes.get(row.argument)?.value;
  const values = written ? valuesOf(knot.run, { scope: reader.scope, declaration }, written) : [];
  if (row && values.some((value) => row.values.test(stringOf(value) ?? ''))) unfit(row.reason);
}

export function build(hoist: Hoist, target: Declaration, attribute: string): Lifted {
  const format =
    (target.kind === 'resource' && BUILT_VALUES[target.type]?.[attribute]) ||
    unfit('the configuration does not determine the value');
  checkFormat(hoist, target);
  return once(hoist, `${target.address} ${attribute}`, () => {
    const instanceKey = target.block.attributes.has('count') ? 'each_index' : 'each_key';
    const building = { hoist, target, instanceKey };
    const text = String(format).replace(/\{([^}]+)\}/g, (_, placeholder: string) => fillIn(building, placeholder));
    const code = `"${text}"`;
    const perInstance = code.includes(`[${instanceKey}]`) || needsInstance(hoist, target, parseExpression(code));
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
