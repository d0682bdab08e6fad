import { fileName } from '../../../parser/index.js';
import { counted, listed, type RootMove } from '../../editing/index.js';
import type { Ranked } from './ranking.js';

const FEW_VALUES = 3;

function crossingMerit({ values, waits }: RootMove, { unwritten }: Ranked): string[] {
  if (!values.length)
    return [
      waits.length + unwritten
        ? 'No value crosses: only the order ties the layers.'
        : 'Neither layer refers to the other.',
    ];
  return values.length <= FEW_VALUES
    ? [`Only ${counted(values.length, 'value')} ${values.length > 1 ? 'cross' : 'crosses'}.`]
    : [];
}

export function meritsOf(cut: Ranked, move: RootMove): string[] {
  const { parts, partedProviders, wholeFiles, partedFiles } = cut;
  const files = listed(wholeFiles.map(fileName), 3);
  return [
    ...partedProviders.map(
      ({ label, sources }) =>
        `The \`${label}\` provider is apart from ${listed(
          sources.map(({ address }) => address),
          2,
        )}, which it is configured from.`,
    ),
    ...crossingMerit(move, cut),
    ...(parts.every(({ unit }) => unit.kind === 'module') ? ['Only whole modules leave.'] : []),
    ...(wholeFiles.length > partedFiles ? [`It takes all the resources of ${files}.`] : []),
  ];
}
