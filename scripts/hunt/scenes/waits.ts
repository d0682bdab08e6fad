// Cycles and findings that come from `depends_on`. A wait that is needed shows as a file that must be there.
import { block, blocks, call, command, dependsOn, either, object, output, someText } from '../draft.js';
import type { Draft, Scene } from '../draft.js';
import { ofAll, someRepetition } from '../repetition.js';

/** Slow enough that whatever does not wait for it comes too early. */
const slowlyMake = (path: string): string => command(`sleep 0.2 && echo made > '${path}'`);
const need = (path: string): string => command(`test -f '${path}'`);

export function backwardWait(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const repetition = someRepetition(draft, 'queues', 0.5);
  const key = `${filePrefix}key.out`;
  const entries = dice.pick([
    ['terraform_data.key', 'terraform_data.policy'],
    ['terraform_data.policy', 'terraform_data.key'],
    ['terraform_data.policy'],
  ]);
  const needsKey = entries.length > 1;
  const wait = either(dependsOn(dice, ...entries), needsKey ? 'depends_on = [terraform_data.key]' : '');
  const input = `input = ${someText(draft, 'queue')}`;
  return {
    main: blocks(
      object('key', slowlyMake(key)),
      object('queue', repetition.line, input, needsKey ? need(key) : '', dice.maybe('\n') + wait),
      object('policy', `input = ${ofAll(repetition, 'terraform_data.queue', 'id')}`),
    ),
  };
}

export function repeatedWait(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const made = `${filePrefix}base.out`;
  const repetition = someRepetition(draft, 'middles', 0.3);
  const isModule = dice.chance(0.4);
  const body = [repetition.line, 'input = terraform_data.base.id'];
  const read = isModule
    ? ofAll(repetition, 'module.middle', dice.pick(['id', 'constant']))
    : ofAll(repetition, 'terraform_data.middle', 'id');
  const wait = dependsOn(dice, 'terraform_data.base', dice.maybe('terraform_data.aside'));
  const last = dice.chance(0.7)
    ? object('last', `input = ${read}`, need(made), dice.maybe('\n') + wait)
    : block('data "local_file" "last"', `filename = "${made}\${substr(jsonencode(${read}), 0, 0)}"`, wait);
  const middle = blocks(
    block('variable "input"'),
    object('inner', 'input = var.input'),
    output('id', 'terraform_data.inner.id'),
    output('constant', '"constant"'),
  );
  return {
    main: blocks(
      object('base', slowlyMake(made)),
      object('aside'),
      isModule ? call('middle', 'middle', ...body) : object('middle', ...body),
      last,
    ),
    modules: isModule ? { middle } : {},
  };
}

/** A resource or a call waits for all of a module, of which one part waits for it. */
export function wideWait(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const made = `${filePrefix}server.out`;
  const { line } = someRepetition(draft, 'apps', 0.6);
  const isCall = dice.chance(0.5);
  const wait = either(dependsOn(dice, 'module.database'), 'depends_on = [module.database.server_id]');
  const app = isCall
    ? call('app', 'app', line, `needs = "${made}"`, wait)
    : object('app', line, `input = ${someText(draft, 'app')}`, need(made), wait);
  const instance = isCall ? 'module.app' : 'terraform_data.app';
  const client = line ? `length(${instance})` : `length(${instance}.id)`;
  const database = blocks(
    block('variable "client"'),
    block('variable "makes"'),
    object('server', slowlyMake('${var.makes}')),
    object('grant', 'input = [terraform_data.server.id, var.client]'),
    output('server_id', 'terraform_data.server.id'),
  );
  const appModule = blocks(
    block('variable "needs"'),
    object('identity'),
    object('worker', 'input = terraform_data.identity.id', need('${var.needs}')),
    output('id', 'terraform_data.identity.id'),
  );
  // The twin counts the instances of something that repeats in the same way, and waits for nothing.
  const twinClient = line ? `length(terraform_data.like_app)` : '36';
  return {
    main: blocks(
      call('database', 'database', `makes = "${made}"`, `client = ${either(client, twinClient)}`),
      line && object('like_app', line),
      app,
    ),
    modules: isCall ? { database, app: appModule } : { database },
    otherCaller: isCall ? call('other', 'app', 'needs = "${path.root}/other.tf"') : '',
    needsItsWait: true,
  };
}

/** `depends_on` on a call defers a lookup inside, which may or may not need that. */
export function waitingCall(draft: Draft): Scene {
  const { dice, filePrefix } = draft;
  const stem = dice.pick([
    () => 'made',
    () => 'made-${terraform.workspace}',
    () => `made-\${${someText(draft, 'stem', { mayBeSensitive: false })}}`,
  ])();
  const made = `${filePrefix}${stem}.out`;
  const makerBody = (path: string): string =>
    dice.chance(0.5)
      ? block('resource "local_file" "maker"', `filename = "${path}"`, 'content = "made"')
      : object('maker', slowlyMake(path));
  const isMakerModule = dice.chance(0.5);
  const maker = makerBody(isMakerModule ? '${var.path}' : made);
  const ownAddress = maker.includes('local_file') ? 'local_file.maker' : 'terraform_data.maker';
  const { line } = someRepetition(draft, 'readers', 0.6);
  const looksUp = dice.pick(['var.path', 'var.path', '"./${var.path}"', '"${path.module}/notes.txt"']);
  const reader = blocks(
    block('variable "path"', 'type = string'),
    block('data "local_file" "found"', `filename = ${looksUp}`),
    object('use', 'input = data.local_file.found.content'),
    dice.maybe(object('worker', need('${var.path}'))),
    output('content', 'data.local_file.found.content'),
  );
  const wait = dependsOn(dice, isMakerModule ? 'module.maker' : ownAddress);
  const isNested = dice.chance(0.15);
  const outer = blocks(block('variable "path"'), call('inner', 'reader', 'path = var.path'));
  return {
    main: blocks(
      isMakerModule ? call('maker', 'maker', `path = "${made}"`) : maker,
      call('reader', isNested ? 'outer' : 'reader', line, `path = "${made}"`, dice.maybe('\n') + wait),
    ),
    modules: {
      reader,
      ...(isNested && { outer }),
      ...(isMakerModule && { maker: blocks(block('variable "path"'), maker) }),
    },
    otherCaller: call('other', 'reader', 'path = "${path.root}/../../modules/reader/notes.txt"'),
  };
}
