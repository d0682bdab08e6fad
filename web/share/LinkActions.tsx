import type { ReactNode } from 'react';
import { counted } from '../../analysis/index.js';
import { LONGEST_LINK } from '../../analysis/sharing/index.js';
import { CopyButton, download, once } from '../ui/index.js';

/** Chromium opens no longer address, and other browsers stop near it. */
const LONGEST_ADDRESS = 1_000_000;

/** `savedText` is undefined while the link is being made. */
export function LinkActions({
  link,
  savedText,
}: {
  readonly link: string;
  readonly savedText: string | undefined;
}): ReactNode {
  const isReady = savedText !== undefined;
  return (
    <div className="share-actions stack">
      {!isReady && (
        <div className="row">
          <span className="soft grow">Making the link…</span>
          <button className="button primary" disabled>
            Copy link
          </button>
        </div>
      )}
      {isReady && link.length <= LONGEST_ADDRESS && (
        <div className="row">
          <input
            className="grow"
            aria-label="Permalink"
            readOnly
            value={link}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton className="button primary" text={() => link}>
            Copy link
          </CopyButton>
        </div>
      )}
      {link.length > LONGEST_LINK && (
        <p className="callout caution">
          {link.length > LONGEST_ADDRESS
            ? 'This is too long for a link.'
            : 'Many chat tools and issue trackers cut off a link this long.'}{' '}
          Save it as a file, which Unknot opens like any other.
        </p>
      )}
      <div className="row">
        {isReady && <span className="soft small">{counted(link.length, 'character')}</span>}
        <button
          className="button push"
          disabled={!isReady}
          onClick={once(() => download('diagnosis.unknot.json', savedText ?? '', 'application/json'))}
        >
          Save as a file
        </button>
      </div>
    </div>
  );
}
