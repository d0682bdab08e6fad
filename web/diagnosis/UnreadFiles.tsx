import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { inputKind, isInputPath } from '../../parser/index.js';
import { named } from '../session/index.js';
import { Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';

const isUnread = ([path, text]: readonly [string, string]): boolean =>
  !isInputPath(path) && ['hcl', 'json'].includes(inputKind(text));

/** Configuration under a name that Terraform passes over, which would otherwise pass for "No cycles". */
export function UnreadFiles(): ReactNode {
  const paths = useWorkspace(useShallow(({ files }) => [...files].filter(isUnread).map(([path]) => path)));
  if (!paths.length) return null;
  const verb = paths.length > 1 ? 'are' : 'is';
  return (
    <div className="section">
      <p className="callout caution" role="alert">
        <Prose
          text={`${named(paths)} ${verb} ignored: Terraform reads only names that end in \`.tf\` or \`.tf.json\`, and start with no dot.`}
        />
      </p>
    </div>
  );
}
