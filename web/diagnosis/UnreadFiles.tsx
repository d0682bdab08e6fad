import { useMemo, type ReactNode } from 'react';
import { inputKind, isInputPath } from '../../parser/index.js';
import { Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { listed } from '../../analysis/index.js';

const isUnread = ([path, text]: readonly [string, string]): boolean =>
  !isInputPath(path) && ['hcl', 'json'].includes(inputKind(text));

/** Configuration under a name that Terraform passes over, which would otherwise pass for "No cycles". */
export function UnreadFiles(): ReactNode {
  const files = useWorkspace((state) => state.files);
  const paths = useMemo(() => [...files].filter(isUnread).map(([path]) => path), [files]);
  if (!paths.length) return null;
  const verb = paths.length > 1 ? 'are' : 'is';
  return (
    <div className="section">
      <p className="callout caution" role="alert">
        <Prose
          text={`${listed(paths)} ${verb} ignored: Terraform reads only names that end in \`.tf\` or \`.tf.json\`, and start with no dot.`}
        />
      </p>
    </div>
  );
}
