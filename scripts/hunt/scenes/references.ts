// Cycles that come from how a reference is written.
import type { Dice } from '../dice.js';
import { block, blocks, call, command, either, lateValue, object, output, someText } from '../draft.js';
import type { Draft, Scene } from '../draft.js';
import { ofAll, severalInstances, someRepetition, type Repetition } from '../repetition.js';

/** A module whose `name` does not wait for `peer`, though the rest of it does. */
function serviceModules(dice: Dice): Record<string, string> {
  const isNested = dice.chance(0.2);
  const name = isNested ? 'module.naming.name' : dice.pick(['var.name', 'terraform_data.identity.output']);
  const service = blocks(
    block('variable "name"', 'type = string'),
    block('variable "peer"'),
    isNested ? call('naming', 'naming', 'name = var.name') : '',
    object('identity', 'input = var.name'),
    object('site', 'input = [terraform_data.identity.output, var.peer]'),
    output('name', name, dice.maybe('sensitive = true', 0.2)),
    output('site', 'terraform_data.site.output'),
  );
  const naming = blocks(block('variable "name"'), output('name', 'upper(var.name)'));
  return isNested ? { service, naming } : { service };
}

const OTHER_SERVICE = blocks(
  call('other', 'service', 'name = "other"', 'peer = "none"'),
  object('other', 'input = [module.other.name, module.other.site]'),
);

/** The first two of each are the usual ones. */
const WIDE_READS: Record<Repetition['kind'], readonly string[]> = {
  single: ['[for one in [ALL] : one.name]', 'lookup(ALL, "name", "none")', 'ALL[*].name', '(ALL).name'],
  count: [
    'ALL[*].name',
    '[for one in ALL : one.name]',
    'ALL.*.name',
    '{ for index, one in ALL : "n${index}" => one.name }',
    'one(ALL[*].name)',
    'join(",", ALL[*].name)',
    'element(concat(ALL[*].name, [""]), 0)',
    'length(ALL) > 0 ? ALL[0].name : null',
    'try(ALL[length(ALL) - 1].name, "none")',
  ],
  for_each: [
    'values(ALL)[*].name',
    '[for one in ALL : one.name]',
    '[for one in values(ALL) : one.name]',
    '{ for key, one in ALL : key => one.name }',
    '[for key, one in ALL : "${key}=${one.name}" if key != "b"]',
    '[for key in keys(ALL) : ALL[key].name]',
    'try(ALL[lower("A")].name, "none")',
  ],
};

export function wideRead(draft: Draft): Scene {
  const { dice } = draft;
  const repetition = someRepetition(draft, 'services', 0.05);
  const reads = WIDE_READS[repetition.kind];
  const read = dice.pick(dice.chance(0.5) ? reads.slice(0, 2) : reads).replaceAll('ALL', 'module.service');
  const isInLocal = dice.chance(0.3);
  const value = isInLocal ? 'local.names' : read;
  const name = `name = "s\${${someText(draft, 'prefix')}}${repetition.suffix}"`;
  return {
    main: blocks(
      call('service', 'service', repetition.line, name, `peer = ${lateValue('terraform_data.allow')}`),
      isInLocal ? block('locals', `names = ${read}`) : '',
      object('allow', dice.pick([`input = jsonencode(${value})`, `input = ${value}`, `triggers_replace = ${value}`])),
    ),
    modules: serviceModules(dice),
    otherCaller: OTHER_SERVICE,
  };
}

export function pairedInstances(draft: Draft): Scene {
  const { dice } = draft;
  const { line, suffix, same } = someRepetition(draft, 'pairs', 0);
  const edge = (peer: string): string => call('edge', 'service', line, `name = "edge${suffix}"`, `peer = ${peer}`);
  const read = `module.edge${same}.name`;
  // The twin leaves out one direction, so both modules must give a name that it can write.
  const nameOfStore = either(`lower(module.store${same}.name)`, `"store${suffix}"`);
  const modules = serviceModules(dice);
  const isStoreModule = dice.chance(0.5) && !modules.service?.includes('sensitive');
  const main = isStoreModule
    ? blocks(call('store', 'service', line, `name = "store${suffix}"`, `peer = [${read}]`), edge(nameOfStore))
    : blocks(object('store', line, `input = ${read}`), edge(lateValue(`terraform_data.store${same}`)));
  return { main, modules, otherCaller: OTHER_SERVICE };
}

export function ownName(draft: Draft): Scene {
  const { dice } = draft;
  const { line, suffix, same, first, kind } = severalInstances(draft, 'nodes');
  // Only a reference to the instance itself means `self`.
  const isFirst = dice.chance(0.3);
  const expected = isFirst ? `node-${kind === 'count' ? '0' : 'a'}` : `node${suffix}`;
  const own = `terraform_data.node${isFirst ? first : same}.${dice.pick(['input', 'output'])}`;
  const check = command(`test '\${${either(own, `"${expected}"`)}}' = '${expected}'`);
  return { main: object('node', line, `input = "node${suffix}"`, check) };
}

/** Whichever name is guessed, it gives the same value if it gives one at all. */
function misspeltOutput(draft: Draft): Scene {
  const { dice } = draft;
  const written = dice.pick([
    'acounts.build',
    'account["build"]',
    'accounts_by_role.build',
    'default_accounts.default.build',
    'emails',
  ]);
  const { line, first } = someRepetition(draft, 'children', 0.6);
  const child = `module.child${first}`;
  const member = either(`${child}.${written}`, '"build@example.com"');
  return {
    main: call('child', 'child', line, `member = ${member}`),
    modules: {
      child: blocks(
        block('variable "member"', 'type = string'),
        object('grant', 'input = var.member'),
        output('accounts', '{ build = "build@example.com" }'),
        output('email', '"build@example.com"'),
      ),
    },
  };
}

/** A reference names nothing, and one resource has nearly that name. */
function misspeltResource(draft: Draft): Scene {
  const { dice } = draft;
  const repetition = someRepetition(draft, 'subnets');
  const name = either(dice.pick(['pirvate', 'privat', 'private_']), 'private');
  return {
    main: blocks(
      object('private', repetition.line, `input = ${someText(draft, 'subnet')}`),
      object('route', `input = ${ofAll(repetition, `terraform_data.${name}`, 'output')}`),
    ),
  };
}

export function misspeltName(draft: Draft): Scene {
  return draft.dice.chance(0.7) ? misspeltOutput(draft) : misspeltResource(draft);
}
