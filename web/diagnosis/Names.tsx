import { useContext, useMemo, type ReactNode } from 'react';
import { shortNames, WHOLE_NAMES, type ShortNames, type StepReport } from '../../analysis/index.js';
import { Code, NamesContext, useWholeAddresses } from '../ui/index.js';

interface Props<T> {
  readonly of: T;
  /** Must be the same function each time. */
  readonly by: (shown: T) => ShortNames;
  readonly children: ReactNode;
}

/** Gives the addresses inside it short names that tell them apart, unless the reader has asked for whole ones. */
export function Names<T>({ of, by, children }: Props<T>): ReactNode {
  const areWhole = useWholeAddresses();
  const names = useMemo(() => (areWhole ? WHOLE_NAMES : by(of)), [areWhole, by, of]);
  return <NamesContext value={names}>{children}</NamesContext>;
}

export const namesInTitles = (titled: readonly { readonly title: string }[]): ShortNames =>
  shortNames(
    [],
    titled.map(({ title }) => title),
  );

export const namesInSteps = (steps: readonly StepReport[]): ShortNames =>
  shortNames(
    steps.flatMap(({ from, to }) => [from, to]),
    steps.map(({ sentence }) => sentence),
  );

/** Names the module that the names around it leave out. */
export function SharedModule(): ReactNode {
  const { module } = useContext(NamesContext);
  if (!module) return null;
  return (
    <p className="soft small shared-module">
      in <Code text={module} />
    </p>
  );
}
