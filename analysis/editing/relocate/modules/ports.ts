// Takes a value from one module to another, through outputs on the way up and variables on the way down.
import { derivedOf, remembered, addToGroup, type Declaration, type Module } from '../../../../parser/index.js';
import { freshName } from '../../edit-builder.js';
import { argumentText, blockText, quote } from '../../source-text.js';
import { hasFlag } from '../../syntax.js';
import { callOf, wayBetween, type Home } from './homes.js';
import { namesInside } from './port-names.js';
import { conversionsOf, typeFor } from './port-types.js';
import { gainsOf, type BorderValue, type Port, type Rewiring } from './rewiring.js';

function outputsByCode({ declarations, files }: Module): Map<string, Declaration[]> {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const outputs = new Map<string, Declaration[]>();
  for (const each of declarations.values())
    if (each.kind === 'output') addToGroup(outputs, argumentText(texts, each.block, 'value') ?? '', each);
  return outputs;
}

function variablesGiven({ configuration }: Rewiring, home: Home, code: string): Declaration[] {
  const block = callOf(home)?.block;
  const names = [...(block?.attributes.keys() ?? [])];
  return names
    .filter((name) => block && argumentText(configuration.files, block, name) === code)
    .flatMap((name) => home.module.declarations.get(`var.${name}`) ?? []);
}

function portFor(
  rewiring: Rewiring,
  home: Home,
  prefix: 'var.' | 'output.',
  code: string,
  borderValue: BorderValue,
): string {
  const isOutput = prefix === 'output.';
  const there = isOutput ? derivedOf(home.module, outputsByCode).get(code) : variablesGiven(rewiring, home, code);
  const fits = (each: Declaration): boolean =>
    hasFlag(each.block, 'ephemeral') === borderValue.isEphemeral &&
    conversionsOf(rewiring.configuration.files, each, borderValue.shape, borderValue.isLoose)?.length === 0;
  const existing = there?.find(fits);
  if (existing) return existing.name;

  const gains = gainsOf(rewiring, home);
  const qualified = borderValue.names.slice(0, 1).map((name) => `${borderValue.home.name || 'root'}_${name}`);
  const wanted = isOutput ? namesInside(home.name, borderValue.names) : borderValue.names;
  const port = remembered(isOutput ? gains.outputs : gains.variables, code, () => ({
    name: freshName(rewiring.names, home.module, prefix, ...wanted, ...qualified),
    code,
    borderValue,
    wait: isOutput && home === borderValue.home ? borderValue.wait : undefined,
    isLoose: true,
  }));
  port.isLoose &&= borderValue.isLoose;
  return port.name;
}

/** The code by which `reader` gets it. */
export function carry(rewiring: Rewiring, borderValue: BorderValue, reader: Home): string {
  const { left, entered } = wayBetween(borderValue.home, reader);
  let { code } = borderValue;
  for (const home of left) code = `module.${home.name}.${portFor(rewiring, home, 'output.', code, borderValue)}`;
  for (const home of entered) code = `var.${portFor(rewiring, home, 'var.', code, borderValue)}`;
  return code;
}

/**
 * Marks cross a module's border by themselves, part by part. The flag only tells of one, so it is left out where that
 * was worked out through an expression: a mark too many would show as an update.
 */
function flagsOf({ shape, code, isEphemeral }: BorderValue): string[] {
  const isSensitive = shape.sensitive === 'yes' && !/^(local|module)\./.test(code);
  return [...(isSensitive ? ['sensitive = true'] : []), ...(isEphemeral ? ['ephemeral = true'] : [])];
}

export function variableText({ configuration }: Rewiring, { name, borderValue, isLoose }: Port): string {
  const model = (argument: string): string | undefined =>
    borderValue.variable && argumentText(configuration.files, borderValue.variable.block, argument);
  return blockText(`variable "${name}"`, [
    `description = ${model('description') ?? quote(borderValue.description)}`,
    `type = ${model('type') ?? typeFor(borderValue.shape, isLoose)}`,
    ...(model('nullable') === 'false' ? ['nullable = false'] : []),
    ...flagsOf(borderValue),
  ]);
}

export function outputText({ name, code, borderValue, wait }: Port): string {
  const description = `description = ${quote(borderValue.description)}`;
  if (wait) return blockText(`output "${name}"`, [description, 'value = true'], [`depends_on = [${wait}]`]);
  return blockText(`output "${name}"`, [description, `value = ${code}`, ...flagsOf(borderValue)]);
}
