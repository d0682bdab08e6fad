// Findings and cycles around files that one block makes and another reads.
import { block, blocks, call, command, dependsOn, either, object, output, someText } from '../draft.js';
import { variable, type Draft, type Scene } from '../draft.js';
import { ofAll, someRepetition } from '../repetition.js';

export function readBack(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const repetition = someRepetition(draft, 'files', 0.5);
  const { line, suffix, same } = repetition;
  const type = dice.pick(['local_file', 'local_file', 'local_sensitive_file']);
  const lookup = dice.pick([type, type, 'local_sensitive_file']);
  const name = `"${filePrefix}settings${suffix}.out"`;
  const text = `"x\${${someText(draft, 'content')}}"`;
  const content = dice.chance(0.75) ? `content = ${text}` : `content_base64 = base64encode(${text})`;
  const isByName = dice.chance(0.5);
  const isKnotted = dice.chance(0.3);
  const made = `${type}.settings`;
  const wait = isKnotted
    ? either(dependsOn(dice, made, 'terraform_data.use'), `depends_on = [${made}]`)
    : dependsOn(dice, made);
  const attribute = dice.pick(['content', 'content', 'filename', 'content_base64', 'content_sha256', 'id']);
  return {
    main: blocks(
      block(`resource "${type}" "settings"`, line, `filename = ${name}`, content),
      block(
        `data "${lookup}" "settings"`,
        line,
        `filename = ${isByName ? name : `${made}${same}.filename`}`,
        isByName || isKnotted ? wait : '',
      ),
      object('use', `input = ${ofAll(repetition, `data.${lookup}.settings`, attribute)}`),
    ),
  };
}

/** The lookup is in a module, and what it reads is made by one of the callers, or only sometimes. */
export function readBackInModule(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const isOptional = dice.chance(0.4);
  const makes = isOptional ? variable(draft, { name: 'makes', type: 'bool', values: [true, false, true] }) : '';
  const name = `"${filePrefix}zone.out"`;
  const existing = '"${path.module}/existing.txt"';
  draft.data.push([{ 'existing.txt': 'old' }, { 'existing.txt': 'old' }, { 'existing.txt': 'older' }]);
  const isByName = !isOptional && dice.chance(0.5);
  const reference = isOptional ? `${makes} ? local_file.zone[0].filename : ${existing}` : 'local_file.zone.filename';
  const { line } = someRepetition(draft, 'sites', 0.7);
  return {
    main: blocks(
      block(
        'resource "local_file" "zone"',
        makes && `count = ${makes} ? 1 : 0`,
        `filename = ${name}`,
        `content = "z\${${someText(draft, 'zone')}}"`,
      ),
      call('site', 'site', line, `zone = ${isByName ? name : reference}`, dependsOn(dice, 'local_file.zone')),
    ),
    modules: {
      site: blocks(
        block('variable "zone"', 'type = string'),
        block('data "local_file" "zone"', 'filename = var.zone'),
        object('record', `input = data.local_file.zone.${dice.pick(['content', 'id'])}`),
      ),
    },
    otherCaller: call('other', 'site', 'zone = "${path.root}/../../modules/site/notes.txt"'),
  };
}

/** Nothing orders a read after the step that writes its file. The twin has the wait. */
export function unorderedRead(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const { line, suffix, same } = someRepetition(draft, 'builds', 0.6);
  const path = `${filePrefix}build${suffix}.out`;
  const isCommand = dice.chance(0.6);
  const trigger = dice.maybe(`triggers_replace = ${dice.pick(['timestamp()', '"v1"'])}`, 0.4);
  const maker = isCommand
    ? object('build', line, trigger, command(`echo built > ${path}`))
    : block('resource "local_file" "build"', line, `filename = "${path}"`, 'content = "built"');
  const wait = either('', `depends_on = [${isCommand ? 'terraform_data' : 'local_file'}.build]`);
  const isArchive = dice.chance(0.5);
  const reader = isArchive
    ? block(
        'data "archive_file" "bundle"',
        line,
        'type = "zip"',
        `source_file = "${path}"`,
        `output_path = "${path}.zip"`,
        wait,
      )
    : block('data "local_file" "bundle"', line, `filename = "${path}"`, wait);
  const read = isArchive ? `archive_file.bundle${same}.output_base64sha256` : `local_file.bundle${same}.content`;
  const ignored = dice.maybe(block('lifecycle', `ignore_changes = ${dice.pick(['all', '[triggers_replace]'])}`), 0.3);
  return { main: blocks(maker, reader, object('deployed', line, `input = data.${read}`, ignored)) };
}

/** A provider is configured from a resource. No resource here uses the proxy, so nothing connects to it. */
export function providerFromResource(draft: Draft): Scene {
  const { dice } = draft;
  const repetition = someRepetition(draft, 'keys', 0.5);
  const hasAlias = dice.chance(0.3);
  const hasPassword = dice.chance(0.4);
  const keyIds = ofAll(repetition, 'tls_private_key.app', 'id');
  const shared = hasPassword ? 'random_password.shared.result' : 'terraform_data.shared.output';
  const settings = [`input = [${shared}, ${someText(draft, 'setting')}]`, `triggers_replace = ${keyIds}`];
  const isModule = dice.chance(0.3);
  const sharedValue = dice.pick(['"text"', '{ port = 80, hosts = toset(["b", "a"]) }', 'tolist([1, 2])']);
  return {
    main: blocks(
      object('proxy', 'input = "http://proxy.invalid"'),
      hasPassword
        ? block('resource "random_password" "shared"', 'length = 16')
        : object('shared', `input = ${sharedValue}`),
      block('provider "tls"', hasAlias ? 'alias = "inner"' : '', block('proxy', 'url = terraform_data.proxy.output')),
      block(
        'resource "tls_private_key" "app"',
        repetition.line,
        hasAlias ? 'provider = tls.inner' : '',
        'algorithm = "ED25519"',
      ),
      isModule ? call('settings', 'settings', ...settings) : object('settings', ...settings),
      dice.maybe(output('key_ids', keyIds)),
    ),
    modules: isModule
      ? {
          settings: blocks(
            block('variable "input"'),
            block('variable "triggers_replace"'),
            object('inner', 'input = var.input', 'triggers_replace = var.triggers_replace'),
          ),
        }
      : {},
  };
}
