// Gives a block another name in its own module.
import {
  headerSpan,
  isJsonPath,
  spanOf,
  tokenize,
  type Block,
  type Declaration,
  type Module,
  type Span,
} from '../../../parser/index.js';
import {
  counted,
  createEditBuilder,
  listed,
  recordMoves,
  refuse,
  replace,
  type EditBuilder,
} from '../../editing/index.js';
import type { Original } from '../other-roots.js';
import { RISK, type Migration } from '../proposal.js';
import { scopesOf } from '../editable.js';
import { namesOf } from './mentions.js';
import { fetchedCalls } from './modules/costs.js';
import type { MoveProposal } from './request.js';
import { wholeAddress, type Departure } from './selected.js';

/** The block, and those that override it. */
function blocksOf({ files }: Module, { block }: Declaration): Block[] {
  const isSame = ({ type, labels }: Block): boolean => type === block.type && String(labels) === String(block.labels);
  return files.flatMap(({ parsed }) => parsed.blocks.filter(isSame));
}

function relabel(builder: EditBuilder, block: Block, old: string, name: string): void {
  const header = headerSpan(block);
  if (isJsonPath(block.file)) refuse('the block is written or overridden in JSON', header);
  const code = (builder.files.get(block.file) ?? '').slice(header.start, header.end);
  const label = tokenize(code).findLast(
    ({ kind, start, end }) => kind !== 'comment' && code.slice(start, end).includes(old),
  );
  const start = header.start + code.indexOf(old, label?.start);
  replace(builder, { file: block.file, start, end: start + old.length }, name);
}

function respell(builder: EditBuilder, step: Span, old: string, name: string): void {
  if (isJsonPath(step.file)) refuse('a reference to it is written in JSON', step);
  replace(builder, spanOf(step.file, { start: step.end - old.length, end: step.end }), name);
}

function migrationOf({ kind }: Declaration): Migration {
  if (kind === 'data') return { steps: [], plan: 'The next plan must show no change from this edit.' };
  return {
    steps: kind === 'module' ? ['Run `terraform init`, which installs a module by the name of its call.'] : [],
    plan: 'The next plan must show only that objects have moved.',
  };
}

export function rename({ configuration }: Original, departure: Departure): MoveProposal {
  const { scope, declaration, to } = departure;
  const { module } = scope;
  if (!module || scope.downloaded)
    refuse(`\`${scope.path}\` is a downloaded module, which is not yours to edit`, scope.caller?.call.span);
  const taken = module.declarations.get(to.address);
  if (taken) refuse(`\`${scope.prefix}${to.address}\` is declared already`, headerSpan(taken.block));

  const builder = createEditBuilder(configuration.files);
  const name = to.address.slice(to.address.lastIndexOf('.') + 1);
  for (const block of blocksOf(module, declaration)) relabel(builder, block, declaration.name, name);
  const mentions = namesOf(module, declaration.address);
  for (const step of mentions) respell(builder, step, declaration.name, name);
  const addressMoves = recordMoves(builder, configuration, [departure]);

  const calls = scopesOf(configuration, module).map(({ path }) => path);
  const inEachCall = `\`${module.folder}\` is called ${calls.length} times, so it is renamed in ${listed(calls)}.`;
  const record =
    declaration.kind === 'data' ? 'A data source needs no `moved` block.' : 'A `moved` block keeps what exists.';
  return {
    kind: 'move',
    subject: wholeAddress(departure),
    title: `Rename \`${wholeAddress(departure)}\` to \`${name}\``,
    summary: `${counted(mentions.length, 'reference')} ${mentions.length === 1 ? 'follows' : 'follow'}. ${record}`,
    costs: [...(calls.length > 1 ? [inEachCall] : []), ...fetchedCalls([departure])],
    migration: migrationOf(declaration),
    risk: RISK.sameValues,
    safety: 'safe',
    builder,
    readdresses: new Map(addressMoves.map(({ from, to: address }) => [from, address])),
    addressMoves,
  };
}
