import type { ComponentProps, ReactNode } from 'react';
import { useEngine, useIsSlow } from '../engine/index.js';
import { once } from '../ui/index.js';

interface Props extends Omit<ComponentProps<'button'>, 'disabled' | 'onClick'> {
  readonly act: () => void;
}

/** Acts on the diagnosis, and so is off while a new one or a fix is being worked out. Only a long wait greys it. */
export function ActionButton({ act, className = '', ...rest }: Props): ReactNode {
  const isWaiting = useEngine(({ isBusy, fixing }) => isBusy || !!fixing);
  const isSlow = useIsSlow();
  return (
    <button
      {...rest}
      className={`button ${className}${isSlow ? '' : ' undimmed'}`}
      disabled={isWaiting}
      onClick={once(act)}
    />
  );
}
