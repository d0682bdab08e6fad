import type { ReactNode } from 'react';
import { SCRIPT_NAME } from '../../analysis/index.js';
import { fileName } from '../../parser/index.js';
import { CopyButton, download } from '../ui/index.js';

/** The steps run the script by its own name, which differs for a root that exists. */
export function ScriptButtons({ text, path }: { readonly text: string; readonly path: string | undefined }): ReactNode {
  const name = fileName(path ?? SCRIPT_NAME);
  return (
    <div className="row">
      <button className="button" title={path} onClick={() => download(name, text, 'text/x-shellscript')}>
        Download the script
      </button>
      <CopyButton text={() => text}>Copy the script</CopyButton>
    </div>
  );
}

export function Script({ text }: { readonly text: string }): ReactNode {
  return (
    <pre className="code script" role="region" aria-label="The script" tabIndex={0}>
      {text}
    </pre>
  );
}
