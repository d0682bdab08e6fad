// Every way of giving variables. Each value says where it was written, so the plan shows which one won.
import type { Dice } from '../hunt/dice.js';

export type Texts = Map<string, string>;

const STRINGS = ['a', 'b', 'c'];

export const MODULE_FILES = {
  'modules/app/main.tf': `
${STRINGS.map((name) => `variable "${name}" {\n  type    = string\n  default = "default"\n}`).join('\n')}
variable "untyped" { default = "default" }
variable "tree" {
  type    = any
  default = {}
}
variable "part" {
  type    = string
  const   = true
  default = "./one"
}
module "part" { source = var.part }
output "values" {
  value = "values:\${base64encode(jsonencode([var.a, var.b, var.c, var.untyped, var.tree, module.part.name]))}"
}
`,
  'modules/app/one/main.tf': 'output "name" { value = "one" }\n',
  'modules/app/two/main.tf': 'output "name" { value = "two" }\n',
};

const someOf = <T>(dice: Dice, all: readonly T[], probability = 0.5): T[] => all.filter(() => dice.chance(probability));

export const assignments = (dice: Dice, origin: string): string => `${dice.pick(STRINGS)} = "${origin}"\n`;

export function environmentOf(dice: Dice): Record<string, string> {
  return Object.fromEntries(
    someOf(dice, [...STRINGS, 'undeclared'], 0.2).map((name) => [`TF_VAR_${name}`, 'environment']),
  );
}

export function inputs(dice: Dice, origin: string): string {
  const members = [
    `text = "${origin}"`,
    `flag = ${String(dice.chance(0.5))}`,
    `list = ${dice.pick(['[]', `["${origin}"]`])}`,
  ];
  const object = (more: readonly string[]): string => `{ ${someOf(dice, [...members, ...more], 0.6).join(', ')} }`;
  const entries = someOf(dice, [
    ...STRINGS.map((name) => `${name} = ${dice.pick([`"${origin}"`, `"${origin}"`, '""', '7', 'null'])}`),
    // Terragrunt fails on a deep merge of a list over text, and nothing lies below the root's file.
    `untyped = ${dice.pick(['true', '3', origin === 'root' ? '["x"]' : `"${origin}"`])}`,
    `tree = ${object([`inner = ${object([])}`])}`,
    `part = "${dice.pick(['./one', './two'])}"`,
  ]);
  return dice.maybe(`\ninputs = {\n  ${entries.join('\n  ')}\n}`, 0.85);
}

/** Adds the files that it names to `texts`. */
export function extraArguments(dice: Dice, origin: string, texts: Texts): string {
  const file = (kind: string): string => {
    texts.set(`vars/${origin}-${kind}.tfvars`, assignments(dice, `${origin} ${kind}`));
    return `\${get_repo_root()}/vars/${origin}-${kind}.tfvars`;
  };
  const pair = (): string => `${dice.pick(STRINGS)}=${origin} flag`;
  const flags = [
    `"-var", "${pair()}"`,
    `"-var=${pair()}"`,
    `"-var-file=${file('flag')}"`,
    '"-var-file=beside.tfvars"',
    '"-lock=false"',
  ];
  const settings = someOf(
    dice,
    [
      `arguments = [${someOf(dice, flags, 0.3).join(', ')}]`,
      `required_var_files = ["${file('required')}"]`,
      `optional_var_files = ["${file('optional')}", "\${get_terragrunt_dir()}/absent.tfvars"]`,
      `env_vars = { TF_VAR_${dice.pick(STRINGS)} = "${origin} env_vars" }`,
    ],
    0.4,
  );
  const commands = dice.pick(['get_terraform_commands_that_need_vars()', '["plan"]', '["destroy"]']);
  const block = `  extra_arguments "${dice.pick(['one', 'two'])}" {\n    commands = ${commands}\n    ${settings.join('\n    ')}\n  }\n`;
  return dice.maybe(block, 0.4);
}

/** Terragrunt refuses two blocks of one name, and writes two of one path in any order. */
const GENERATED_BY = new Map([
  ['root', 'terraform.tfvars'],
  ['team', 'generated.auto.tfvars'],
]);

export function generatedValues(dice: Dice, origin: string): string {
  const block = `
generate "${origin}" {
  path      = "${GENERATED_BY.get(origin) ?? dice.pick(['z.auto.tfvars', 'beside.tfvars'])}"
  if_exists = "${dice.pick(['overwrite', 'skip'])}"
  disable   = ${String(dice.chance(0.2))}
  contents  = ${JSON.stringify(assignments(dice, `${origin} generate`))}
}`;
  return dice.maybe(block, 0.25);
}

/** Variable files in a folder that Terragrunt copies. */
export function addAutomaticFiles(dice: Dice, folder: string, texts: Texts): void {
  for (const name of someOf(dice, ['terraform.tfvars', 'z.auto.tfvars', '.hidden.auto.tfvars'], 0.2))
    texts.set(`${folder}/${name}`, assignments(dice, `${folder}/${name}`));
}
