import type { Dice } from '../hunt/dice.js';

/** What every file with dependencies starts with. Terragrunt fails on a deep merge of two features of one name. */
export const preambleOf = (origin: string): string => `
feature "${origin}" { default = true }
locals {
  up     = ".."
  shared = read_terragrunt_config(find_in_parent_folders("shared.hcl"))
}`;

export const SHARED_FILE = 'locals {\n  live = get_terragrunt_dir()\n}\n';

/** One of many ways to write the path from a unit in `live` to another. */
function pathTo(dice: Dice, origin: string, target: string): string {
  return dice.pick([
    `"../${target}"`,
    `"../${target}"`,
    `"\${local.up}/${target}"`,
    `"\${get_terragrunt_dir()}/../${target}"`,
    `"\${get_repo_root()}/live/${target}"`,
    `"\${get_path_to_repo_root()}/live/${target}"`,
    `"\${local.shared.locals.live}/${target}"`,
    `get_env("UNKNOT_NEVER_SET", "../${target}")`,
    `feature.${origin}.value ? "../${target}" : "../nowhere"`,
  ]);
}

const switchesOf = (origin: string): string[] => [
  'true',
  'false',
  `feature.${origin}.value`,
  `!feature.${origin}.value`,
  'get_env("UNKNOT_NEVER_SET", "no") == "yes"',
];

/** Few names, so that a unit and its includes often share one. */
const NAMES = ['first', 'second'];

export function dependencyBlocks(dice: Dice, origin: string, targets: readonly string[]): string {
  const anyPath = (): string => pathTo(dice, origin, dice.pick(targets));
  const named = NAMES.filter(() => dice.chance(0.45)).map(
    (name) => `
dependency "${name}" {
  config_path  = ${anyPath()}
  skip_outputs = true
  ${dice.maybe(`enabled = ${dice.pick(switchesOf(origin))}`, 0.4)}
}`,
  );
  return [...named, dice.maybe(`\ndependencies {\n  paths = [${anyPath()}]\n}`, 0.3)].join('');
}
