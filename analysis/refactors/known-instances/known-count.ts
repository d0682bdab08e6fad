// `count` is the length of a collection that drops members, which it cannot do while they are unknown.
import { distinct, spanOf, type Declaration, type Declared, type Expression } from '../../../parser/index.js';
import { argumentText, asOperand, createEditBuilder, replace } from '../../editing/index.js';
import type { Run } from '../../predict/index.js';
import { assuming, NO_MIGRATION, RISK, type Attempt } from '../proposal.js';
import { editable } from '../editable.js';
import { assumptionsAbout } from './attributes.js';
import { callOf, mention, partOf, type Code } from './code.js';
import { isKnown } from './knownness.js';
import { countCode } from './count-code.js';
import { codeOfRepetition, switchBefore } from './known-switch.js';
import { hasPart, type Members } from './member-kinds.js';
import { readMembers } from './members.js';
import { partsOutsideLoops } from './presence-tests.js';

function unknownLengthsIn(code: Code): { whole: Expression; measured: Code }[] {
  const [measured] = callOf(code, /^length$/) ?? [];
  if (measured) return isKnown(code) ? [] : [{ whole: code.expression, measured: partOf(code, measured) }];
  return partsOutsideLoops(code.expression).flatMap((part) => unknownLengthsIn(partOf(code, part)));
}

/** Members of several origins are added up, and one may be among the others. Single ones are told apart by their code. */
const isMixed = (part: Members): boolean =>
  part.kind === 'union' &&
  part.parts.length > 1 &&
  part.parts.some((each) => hasPart(each, ({ kind }) => kind !== 'one' && kind !== 'choice' && kind !== 'union'));

/** Undefined where the repetition has no unknown length. */
export function knownCount(run: Run, block: Declared): Attempt | undefined {
  const { scope, declaration, module } = editable(block);
  const countOf = (each: Declaration): string | undefined =>
    each.value ? undefined : argumentText(run.configuration.files, each.block, 'count');
  const alike = [...module.declarations.values()].filter(
    (each) => each === declaration || (countOf(each) && countOf(each) === countOf(declaration)),
  );
  const lengths = alike
    .flatMap((each) => codeOfRepetition(run, { scope, declaration: each }))
    .flatMap(({ code, file }) =>
      unknownLengthsIn(code).map(({ whole, measured }) => ({
        code,
        file,
        whole,
        measured,
        ...readMembers(measured, 'each'),
      })),
    );
  if (!lengths.length) return undefined;
  return () => {
    const builder = createEditBuilder(run.configuration.files);
    for (const { code, file, whole, members } of lengths) {
      const text = countCode(builder, members);
      const isPassedAlready = switchBefore({ holder: code, start: whole.start });
      if (!isPassedAlready) replace(builder, spanOf(file, whole), whole === code.expression ? text : asOperand(text));
    }
    const proposal = {
      kind: 'known-count',
      within: scope,
      subject: declaration.address,
      builder,
      rebuilds: ['length'],
      keepsOrder: true,
      risk: RISK.sameValues,
      safety: 'safe',
      migration: NO_MIGRATION,
      title: `Count the instances of \`${declaration.address}\` by where the values come from`,
      summary: 'How many values there will be is known during plan, though the values are not.',
      costs: [],
    } as const;
    const assumptions = lengths.flatMap(({ attributes, members, measured, mergesEqual }) => [
      ...assumptionsAbout(attributes),
      ...(mergesEqual && hasPart(members, isMixed)
        ? [`It assumes that the parts of ${mention(measured)} share no value.`]
        : []),
    ]);
    return assuming(proposal, distinct(assumptions));
  };
}
