// A value that crossed between two roots is read directly once its reader and its source are in one.
import { addToGroup, spanOf, type Declaration, type Scope } from '../../../../parser/index.js';
import { replace } from '../../edit-builder.js';
import { removeWithComments } from '../../removal.js';
import { asOperand, sourceText } from '../../source-text.js';
import { hasFlag } from '../../syntax.js';
import type { TextEdit } from '../../text-edits.js';
import { arrivingText, type SecondRoot } from '../arrival.js';
import type { Exchange } from '../handovers.js';
import { refuse } from '../relocation.js';
import { checkEditable, lineOf, type Selection } from '../selection.js';
import { isMarked } from '../shape.js';
import { shapeOfDeclaration } from '../shapes-in-source.js';
import type { ExistingRoot } from './existing-root.js';
import { outputsTaken, type Intake } from './intakes.js';

/** A sensitive variable marked all of the value, and a plan would show the loss of that as an update. */
function asTaken({ place }: Exchange, scope: Scope, { source }: Intake, output: Declaration, code: string): string {
  const shape = shapeOfDeclaration({ ...place, scope }, output);
  return hasFlag(source.block, 'sensitive') && !isMarked(shape) ? `sensitive(${asOperand(code)})` : asOperand(code);
}

/** For what moves to the root whose outputs it took. */
export function readsOfArrivals(
  exchange: Exchange,
  { folder, configuration, module, gives }: ExistingRoot,
  { second }: Selection,
): Map<Declaration, TextEdit[]> {
  const edits = new Map<Declaration, TextEdit[]>();
  for (const intake of gives.filter(({ source }) => second.has(source))) {
    const { source, readings } = intake;
    if (!readings)
      refuse(
        `\`${source.address}\` reads the outputs of \`${folder}\`, and would then read its own state`,
        lineOf(source),
      );
    for (const { holder, output: name, span } of readings.filter((each) => second.has(each.holder))) {
      const output = module.declarations.get(`output.${name}`);
      if (!output?.value) refuse(`\`${folder}\` has no output \`${name}\``, span);
      checkEditable(output);
      const code = sourceText(configuration.files, spanOf(output.value.file, output.value.value));
      addToGroup(edits, holder, { ...span, text: asTaken(exchange, configuration.root, intake, output, code) });
    }
  }
  return edits;
}

/** Has the second root read directly what it took from outputs that now come to it. Returns the sources that this leaves unused. */
export function readArrivals(secondRoot: SecondRoot, { folder, takes }: ExistingRoot): Set<Declaration> {
  const { exchange } = secondRoot;
  const { builder, module, first, place } = exchange;
  const removed = new Set<Declaration>();
  for (const intake of takes) {
    const { source, readings } = intake;
    const arriving = new Map(
      outputsTaken(module, intake).flatMap((each) => (first.has(each) ? [] : [[each.name, each]])),
    );
    const [name] = arriving.keys();
    if (name === undefined) continue;
    if (!readings)
      refuse(
        `\`${source.address}\` in \`${folder}\` may read the output \`${name}\`, which would leave. Have it name each output that it reads`,
        lineOf(source),
      );
    for (const { holder, output: read, span } of readings) {
      const output = arriving.get(read);
      if (!output?.value) continue;
      checkEditable(holder);
      const code = arrivingText(secondRoot, output, spanOf(output.value.file, output.value.value));
      replace(builder, span, asTaken(exchange, place.scope, intake, output, code));
    }
    if (!readings.every(({ output }) => arriving.has(output))) continue;
    checkEditable(source);
    removeWithComments(builder, source.span);
    removed.add(source);
  }
  return removed;
}
