import { InvalidArgumentError, Option, type Command } from 'commander';
import { namesAddresses, type Options } from '../analysis/index.js';
import { InputError, type VariableSetting } from '../parser/index.js';

/** The flags that say which plan to assume. */
export interface AnalysisFlags {
  readonly scenario?: 'first-apply' | 'steady' | undefined;
  readonly replace?: readonly string[];
  readonly change?: readonly string[];
}

/** The flags that add to what is read. */
export interface EvidenceFlags {
  /** `--var` and `--var-file` together, in their order. Files are named as on the command line. */
  readonly variables?: readonly VariableSetting[] | undefined;
  readonly schema?: readonly string[] | undefined;
  readonly error?: readonly string[];
  readonly log?: readonly string[];
  readonly get?: boolean;
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addAnalysisFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--scenario <NAME>', 'the plan to assume (default: as the settings say, or first-apply)').choices([
        'first-apply',
        'steady',
      ]),
    )
    .option('--replace <ADDRESS>', 'replace this resource on top of the steady state; repeatable', collect)
    .option(
      '--change <ADDRESS>',
      'give this variable a new value, or update this resource in place; repeatable',
      collect,
    );
}

export function addEvidenceFlags(command: Command): Command {
  const variables: VariableSetting[] = [];
  const add = (setting: VariableSetting): void => {
    variables.push(setting);
    command.setOptionValue('variables', variables);
  };
  const addValue = (text: string): void => {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError('Write it as NAME=VALUE.');
    add({ name, value });
  };
  return command
    .option('--var <NAME=VALUE>', 'a value for a root variable; the last one wins', addValue)
    .option('--var-file <FILE>', 'values for root variables; repeatable', (file: string) => add({ file }))
    .option('--schema <FILE>', 'the output of `terraform providers schema -json`; repeatable', collect)
    .option('--error <FILE>', 'an error, a plan or a log that Terraform printed, to read beside the source', collect)
    .option('--log <FILE>', 'the same as --error', collect)
    .option('--get', 'download missing modules with your own terraform or tofu, into your cache folder');
}

/** Only those that are set, so that they can be spread over others. */
export function optionsFromFlags(flags: AnalysisFlags): Options {
  const { scenario, replace, change } = flags;
  if (namesAddresses(flags) && scenario === 'first-apply')
    throw new InputError(
      'A first apply has nothing to replace or change. Leave out --scenario, or use --scenario steady.',
    );
  return { ...(scenario && { scenario }), ...(replace && { replace }), ...(change && { change }) };
}
