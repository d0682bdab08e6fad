// Cycles that come from where a value is kept.
import { block, blocks, call, dependsOn, either, lateValue, object, output, someText, variable } from '../draft.js';
import type { Draft, Scene } from '../draft.js';
import { ofAll, someRepetition } from '../repetition.js';

/** An object with a part `early`, and a part `late` that closes the loop. */
function bundle(draft: Draft, early: string, late: string): string {
  const plain = `{\n${[early, `late = ${late}`].filter(Boolean).join('\n')}\n}`;
  if (draft.dice.chance(0.75)) return plain;
  return draft.dice.pick([
    () => `{ ${[early, `late = ${late}`].filter(Boolean).join(', ')} }`,
    () => `tomap(${plain})`,
    () => `merge({ early = "base" }, ${plain})`,
    () => {
      const values = [{ other: 'x' }, {}, { early: 'overridden' }] as const;
      return `merge(${plain}, ${variable(draft, { name: 'overrides', type: 'map(string)', values })})`;
    },
    () => {
      const isOn = variable(draft, { name: 'bundled', type: 'bool', values: [true, false, true] });
      return `${isOn} ? ${plain} : { early = "off", late = 0 }`;
    },
  ])();
}

function earlyValue(draft: Draft): string {
  return draft.dice.pick([
    () => someText(draft, 'early'),
    () => someText(draft, 'early'),
    () => variable(draft, { name: 'size', type: 'number', values: [1, null, 20] }),
    () => '8080',
  ])();
}

const partOf = ({ dice }: Draft, whole: string): string =>
  dice.pick([`${whole}.early`, `${whole}.early`, `${whole}["early"]`, `try(${whole}.early, "none")`]);

export function bundledLocal(draft: Draft): Scene {
  const { dice } = draft;
  const value = bundle(draft, `early = ${earlyValue(draft)}`, lateValue('terraform_data.subnet'));
  const { line } = someRepetition(draft, 'readers', 0.6);
  return {
    main: blocks(
      block(
        'locals',
        dice.maybe('ids_early = "taken"', 0.2),
        `ids = ${dice.chance(0.1) ? `sensitive(${value})` : value}`,
      ),
      object('subnet', `input = ${partOf(draft, 'local.ids')}`),
      object('reader', line, `input = ${dice.pick(['local.ids', 'local.ids.late'])}`),
    ),
  };
}

export function bundledVariable(draft: Draft): Scene {
  const { dice } = draft;
  const earlyType = dice.pick(['string', 'any', 'optional(string)', 'optional(string, "usual")']);
  const isOptional = earlyType.startsWith('optional');
  const objectType = `object({\nearly = ${earlyType}\nlate = ${dice.pick(['string', 'number'])}\n})`;
  const type = isOptional ? objectType : dice.pick([objectType, objectType, 'map(string)', 'any', '']);
  const hasDefault = dice.chance(0.4);
  const isNullable = dice.chance(0.7);
  const condition = dice.pick(['var.settings.late != ""', 'var.settings.early != "bad"']);
  const settings = block(
    'variable "settings"',
    dice.maybe('description = "What the app needs."'),
    type && `type = ${type}`,
    hasDefault ? 'default = { early = "default", late = 1 }' : '',
    dice.maybe('sensitive = true', 0.3),
    isNullable ? '' : 'nullable = false',
    dice.maybe(block('validation', `condition = ${condition}`, 'error_message = "Not allowed."'), 0.2),
  );
  const early = isOptional && dice.chance(0.1) ? '' : `early = ${earlyValue(draft)}`;
  const { line, first, kind } = someRepetition(draft, 'apps', 0.7);
  const app = `module.app${first}`;
  const otherSettings = dice.pick([
    'settings = { early = 7, late = 2 }',
    'settings = jsondecode("{\\"early\\": \\"e\\", \\"late\\": 2}")',
    ...(isOptional ? ['settings = { late = 2 }'] : []),
    ...(hasDefault ? [''] : []),
    ...(hasDefault && !isNullable ? ['settings = null'] : []),
  ]);
  return {
    main: blocks(
      call('app', 'app', line, `settings = ${bundle(draft, early, lateValue('terraform_data.dns'))}`),
      object('dns', `input = ${kind === 'single' ? `${app}.address` : `try(${app}.address, null)`}`),
    ),
    modules: {
      app: blocks(
        settings,
        object('server', `input = ${partOf(draft, 'var.settings')}`),
        object('record', `input = ${dice.chance(0.9) ? 'var.settings.late' : 'var.settings'}`),
        output('address', 'terraform_data.server.output'),
      ),
    },
    otherCaller: dice.maybe(call('other', 'app', otherSettings), 0.6),
  };
}

export function bundledOutput(draft: Draft): Scene {
  const { dice } = draft;
  const parts = '{\nearly = terraform_data.server.output\nlate = terraform_data.record.output\n}';
  const { line, first, kind } = someRepetition(draft, 'apps', 0.7);
  const read = partOf(draft, `module.app${first}.parts`);
  return {
    main: blocks(
      call('app', 'app', line, `name = ${earlyValue(draft)}`, `peer = ${lateValue('terraform_data.dns')}`),
      object('dns', `input = ${kind === 'single' ? read : `try(${read}, null)`}`),
    ),
    modules: {
      app: blocks(
        block('variable "name"'),
        block('variable "peer"'),
        object('server', 'input = var.name'),
        object('record', 'input = var.peer'),
        output(
          'parts',
          dice.chance(0.8) ? parts : `${dice.pick(['tomap', 'sensitive'])}(${parts})`,
          dice.maybe('sensitive = true', 0.4),
          dice.maybe('depends_on = [terraform_data.server]', 0.2),
        ),
        dice.maybe(output('parts_early', '"taken"'), 0.2),
      ),
    },
    otherCaller: blocks(
      call('other', 'app', 'name = "other"', 'peer = 1'),
      object('other', 'input = module.other.parts'),
    ),
  };
}

/** A reader needs only an argument of a resource, which in turn waits for the reader. */
export function fetchedName(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const repetition = someRepetition(draft, 'functions', 0.5);
  const { line, suffix, same } = repetition;
  const isPaired = dice.chance(0.6);
  const log = `terraform_data.log${isPaired ? same : ''}`;
  const name = `"\${path.root}/${filePrefix}f\${${someText(draft, 'function')}}${suffix}.out"`;
  const wait = (argument: string): string =>
    dice.chance(0.5) ? either(dependsOn(dice, 'terraform_data.log'), '') : `${argument} = ${lateValue(log)}`;
  const file = (...body: string[]): string => block('resource "local_file" "app"', line, `filename = ${name}`, ...body);
  const [owner, address, attribute] = dice.pick<() => [string, string, string]>([
    () => [file(`content = ${lateValue(log)}`), 'local_file.app', 'filename'],
    () => [file('content = "x"', either(dependsOn(dice, 'terraform_data.log'), '')), 'local_file.app', 'filename'],
    // The provider turns this number into a string.
    () => [file('content = 42', `file_permission = "6\${${lateValue(log)}}"`), 'local_file.app', 'content'],
    () => {
      const input = `input = ${dice.chance(0.7) ? name : earlyValue(draft)}`;
      return [
        object('app', line, input, wait('triggers_replace')),
        'terraform_data.app',
        dice.pick(['input', 'output']),
      ];
    },
  ])();
  const read = isPaired ? `${address}${same}.${attribute}` : ofAll(repetition, address, attribute);
  return { main: blocks(owner, object('log', isPaired ? line : '', `input = ${read}`)) };
}
