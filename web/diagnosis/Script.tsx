import type { ReactNode } from 'react';
import { SCRIPT_NAME } from '../../analysis/index.js';
import { CopyButton, download } from '../ui/index.js';

export function Script({ text }: { readonly text: string }): ReactNode {
  return (
    <>
      <div className="row">
        <button className="button" onClick={() => download(SCRIPT_NAME, text, 'text/x-shellscript')}>
          Download {SCRIPT_NAME}
        </button>
        <CopyButton text={() => text}>Copy the script</CopyButton>
      </div>
      <pre className="code script" role="region" aria-label={SCRIPT_NAME} tabIndex={0}>
        {text}
      </pre>
    </>
  );
}
