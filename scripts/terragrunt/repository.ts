// A small Terragrunt repository for each seed. All of it can be told from its files.
import { diceOf, type Dice } from '../hunt/dice.js';
import { dependencyBlocks, preambleOf, SHARED_FILE } from './dependencies.js';
import {
  addAutomaticFiles,
  assignments,
  environmentOf,
  extraArguments,
  generatedValues,
  inputs,
  MODULE_FILES,
  type Texts,
} from './variables.js';

export interface Specimen {
  readonly texts: Texts;
  readonly environment: Readonly<Record<string, string>>;
  /** The unit whose variables are compared. */
  readonly planned: string;
}

/** These include nothing, so an included file may name them without closing a loop. */
const BASES = ['dns', 'keys', 'network'];
const APPS = ['db', 'api', 'web'];
const SOURCE = '  source = "${get_repo_root()}/modules//app"\n';
const STACK = 'live/stack/.terragrunt-stack';

function configuration(dice: Dice, origin: string, targets: readonly string[], texts: Texts, source = ''): string {
  const copying =
    dice.maybe('  exclude_from_copy = ["*.auto.tfvars"]\n', 0.1) ||
    dice.maybe('  include_in_copy = [".hidden*"]\n', 0.1);
  const settings = source + copying + extraArguments(dice, origin, texts);
  const terraform = settings && `\nterraform {\n${settings}}`;
  return `${preambleOf(origin)}${terraform}${dependencyBlocks(dice, origin, targets)}${inputs(dice, origin)}${generatedValues(dice, origin)}\n`;
}

function addIncludedFiles(dice: Dice, texts: Texts): void {
  texts.set('root.hcl', configuration(dice, 'root', BASES, texts));
  texts.set('team.hcl', configuration(dice, 'team', BASES, texts));
  const json = {
    dependency: { first: { config_path: `\${get_terragrunt_dir()}/../${dice.pick(BASES)}`, skip_outputs: true } },
  };
  texts.set('common.hcl.json', JSON.stringify(json));
}

function includeBlock(dice: Dice, file: string): string {
  const strategy = dice.maybe(`merge_strategy = "${dice.pick(['shallow', 'deep', 'deep', 'no_merge'])}"`, 0.75);
  return `include "${file.replace(/\..*/, '')}" {\n  path = find_in_parent_folders("${file}")\n  ${strategy}\n}\n`;
}

function addUnits(dice: Dice, texts: Texts, planned: string): void {
  addIncludedFiles(dice, texts);
  for (const base of BASES) {
    const back = dice.maybe(`dependencies {\n  paths = ["../${dice.pick([...APPS, 'misspelt'])}"]\n}\n`, 0.1);
    texts.set(`live/${base}/terragrunt.hcl`, `terraform {\n${SOURCE}}\n${back}`);
  }
  for (const [i, app] of APPS.entries()) {
    // Terragrunt orders units by an included JSON file, and then fails to run them.
    const included = ['root.hcl', 'team.hcl', ...(planned === `live/${app}` ? [] : ['common.hcl.json'])];
    const includes = included.filter(() => dice.chance(0.6)).map((file) => includeBlock(dice, file));
    const own = configuration(dice, app, [...BASES, ...APPS.slice(0, i)], texts, SOURCE);
    texts.set(`live/${app}/terragrunt.hcl`, includes.join('') + own);
    texts.set(`live/${app}/beside.tfvars`, assignments(dice, 'beside'));
    addAutomaticFiles(dice, `live/${app}`, texts);
  }
}

function unitBlock(name: string, values: string, more = ''): string {
  return `unit "${name}" {\n  source = "\${get_repo_root()}/catalog/unit"\n  path   = "${name}"\n  values = ${values}\n  ${more}\n}\n`;
}

function addStack(dice: Dice, texts: Texts): void {
  const unit = `terraform {\n${SOURCE}}\ndependencies {\n  paths = try(values.after, [])\n}\ninputs = { a = values.name }\n`;
  texts.set('catalog/unit/terragrunt.hcl', unit);
  addAutomaticFiles(dice, 'catalog/unit', texts);
  const blocks = [
    `locals {\n  base = "../../../${dice.pick(BASES)}"\n}\n`,
    unitBlock('one', `{ name = "one", after = [local.base${dice.maybe(', "../two"', 0.2)}] }`),
    unitBlock('two', `{ name = "two"${dice.maybe(', after = ["../one"]')} }`),
    dice.maybe(unitBlock('beside', '{ name = "beside", after = ["../../web"] }', 'no_dot_terragrunt_stack = true')),
  ];
  if (dice.chance(0.5)) {
    texts.set('catalog/stack/terragrunt.stack.hcl', unitBlock('inner', '{ name = "inner", after = [values.outer] }'));
    blocks.push(
      'stack "nested" {\n  source = "../../catalog/stack"\n  path   = "nested"\n  values = { outer = "../../../one" }\n}\n',
    );
  }
  texts.set('live/stack/terragrunt.stack.hcl', blocks.join(''));
}

export function specimenOf(seed: number): Specimen {
  const dice = diceOf(seed);
  const texts: Texts = new Map([...Object.entries(MODULE_FILES), ['live/shared.hcl', SHARED_FILE]]);
  const hasStack = dice.chance(0.4);
  const planned = hasStack && dice.chance(0.4) ? `${STACK}/two` : `live/${dice.pick(APPS)}`;
  addUnits(dice, texts, planned);
  addAutomaticFiles(dice, 'modules/app', texts);
  if (hasStack) addStack(dice, texts);
  return { texts, environment: environmentOf(dice), planned };
}
