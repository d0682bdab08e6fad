import type { ReactNode } from 'react';
import { counted, where } from '../../analysis/index.js';
import type { SecretPlace } from '../../analysis/sharing/index.js';
import { Capped } from '../ui/index.js';

const FIRST_SHOWN = 50;

export function Secrets({
  secrets,
  areIncluded,
  children,
}: {
  readonly secrets: readonly SecretPlace[];
  readonly areIncluded: boolean;
  readonly children: ReactNode;
}): ReactNode {
  if (!secrets.length) return null;
  const count = counted(secrets.length, 'secret');
  return (
    <section className={areIncluded ? 'share-part bad' : 'share-part plain'} aria-label="Secrets">
      <div className="row">
        <h3 className="grow" role={areIncluded ? 'alert' : undefined}>
          {areIncluded ? `Exposes ${count}` : `Masked ${count}`}
        </h3>
        {children}
      </div>
      <div className="share-list framed" role="group" aria-label="Where they are" tabIndex={0}>
        <Capped items={secrets} first={FIRST_SHOWN} className="share-places">
          {(place) => (
            <>
              <code>{place.name}</code> <span className="soft small">{where(place)}</span>
            </>
          )}
        </Capped>
      </div>
    </section>
  );
}

export function InstanceKeys({ keys }: { readonly keys: readonly string[] }): ReactNode {
  if (!keys.length) return null;
  return (
    <section className="share-part plain" aria-label="Instance keys">
      <h3>The link holds {counted(keys.length, 'instance key')}</h3>
      <div className="share-list" role="group" aria-label="The keys" tabIndex={0}>
        <Capped items={keys} first={FIRST_SHOWN} className="share-keys">
          {(key) => <code>{key}</code>}
        </Capped>
      </div>
      <p className="soft small">They are part of the addresses. To leave them out, share only the structure.</p>
    </section>
  );
}
