import { useMemo, type ReactNode } from 'react';
import { fileName, inputKind, isInputPath, isLockPath, type Files } from '../../parser/index.js';
import { Prose } from '../ui/index.js';
import { useWorkspace } from '../workspace/index.js';
import { isTemplatePath, listed } from '../../analysis/index.js';

/** A template or a data file may look like configuration too, and is there because a function reads it. */
function isUnread(files: Files, path: string, text: string): boolean {
  if (isInputPath(path) || isLockPath(path) || isTemplatePath(path) || !['hcl', 'json'].includes(inputKind(text)))
    return false;
  return ![...files.values()].some((other) => other.includes(`${fileName(path)}"`));
}

/** Configuration under a name that Terraform passes over, which would otherwise pass for "No cycles". */
export function UnreadFiles(): ReactNode {
  const files = useWorkspace((state) => state.files);
  const paths = useMemo(
    () => [...files].filter(([path, text]) => isUnread(files, path, text)).map(([path]) => path),
    [files],
  );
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
