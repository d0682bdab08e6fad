import { useContext, type ReactNode } from 'react';
import type { FixReport } from '../../analysis/index.js';
import { Code, NAME_ROOM, NamesContext } from '../ui/index.js';
import { Title } from './Title.js';

interface Props {
  readonly fix: Pick<FixReport, 'title' | 'inModule'>;
  readonly id?: string;
  readonly number?: number | undefined;
}

/** The module that the fix edits stands below its title, unless all that is shown with it lies there. */
export function FixTitle({ fix: { title, inModule }, id, number }: Props): ReactNode {
  const { module } = useContext(NamesContext);
  const text = inModule?.title ?? title;
  return (
    <div id={id}>
      <Title text={number ? `${number}. ${text}` : text} />
      {inModule && inModule.path !== module && (
        <p className="soft small">
          in <Code text={inModule.path} room={NAME_ROOM} />
        </p>
      )}
    </div>
  );
}
