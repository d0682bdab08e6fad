import { providerNodeOf, stepKey, textOf, type Declaration } from '../../../parser/index.js';
import {
  addLocal,
  argumentText,
  freshName,
  highestVersion,
  insertBefore,
  inTemplate,
  isNullLiteral,
  quote,
  repetitionArgument,
  slug,
  soleReference,
  variableOf,
} from '../../editing/index.js';
import { AZURE_HOSTS, BUILT_VALUES, PROVIDER_FACTS } from '../../knowledge/index.js';
import { isIgnored } from '../../predict/index.js';
import { unfit } from '../proposal.js';
import { liftArgument, once, overInstances, type Hoist, type Lifted } from './lift.js';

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

/** The `environment` of the target's provider; empty when that is no literal. */
function azureCloud({ knot, reader }: Hoist, target: Declaration): string {
  const { graph, declared } = knot.configuration;
  const provider = providerNodeOf(graph.byId.get(reader.scope.prefix + target.address));
  const settings = provider && declared[provider.index]?.declaration.block.attributes;
  if (settings?.has('metadata_host')) return '';
  return settings?.has('environment') ? (textOf(settings.get('environment')?.value) ?? '') : 'public';
}

function fillIn(hoist: Hoist, target: Declaration, placeholder: string, instanceKey: string): string {
  const { knot, reader } = hoist;
  const { attributes } = target.block;
  const argument = (name: string): string => {
    const attribute = attributes.get(name);
    if (!attribute || isNullLiteral(attribute.value) || isIgnored(target.block, name))
      return unfit(`its \`${name}\` is generated`);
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
  const hosts = AZURE_HOSTS[placeholder];
  if (hosts)
    return hosts[azureCloud(hoist, target)] ?? unfit('its host name depends on a cloud that the source does not name');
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

export function build(hoist: Hoist, target: Declaration, attribute: string): Lifted {
  const format =
    (target.kind === 'resource' && BUILT_VALUES[target.type]?.[attribute]) ||
    unfit('the value exists only once the object does');
  return once(hoist, `${target.address} ${attribute}`, () => {
    const instanceKey = target.block.attributes.has('count') ? 'each_index' : 'each_key';
    const code = `"${String(format).replace(/\{([^}]+)\}/g, (_, placeholder: string) => fillIn(hoist, target, placeholder, instanceKey))}"`;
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
