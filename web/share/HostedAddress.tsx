import type { ReactNode } from 'react';

const KEY = 'unknot:hosted-address';

export const isLocal = (): boolean => ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);

export function rememberedAddress(): string {
  try {
    return localStorage.getItem(KEY) ?? '';
  } catch {
    return '';
  }
}

function remember(address: string): void {
  try {
    localStorage.setItem(KEY, address);
  } catch {
    // It then lasts while the dialog is open.
  }
}

/** The address that a link starts with, if `typed` is one. */
export function baseOf(typed: string): string | undefined {
  const address = typed.trim().replace(/#.*/, '');
  return /^https?:\/\//.test(address) && URL.canParse(address) ? new URL(address).href : undefined;
}

/** Nobody else can open a link to this machine. */
export function HostedAddress({
  address,
  onChange,
}: {
  readonly address: string;
  readonly onChange: (address: string) => void;
}): ReactNode {
  const change = (typed: string): void => {
    remember(typed);
    onChange(typed);
  };
  return (
    <>
      {!baseOf(address) && (
        <p className="soft small">
          The link points at {location.hostname}, so it opens only on this machine. To send it, give the address of a
          hosted Unknot, or save a file.
        </p>
      )}
      <label className="row small">
        Address of a hosted copy
        <input
          className="grow"
          type="url"
          placeholder="https://…"
          value={address}
          onChange={({ target }) => change(target.value)}
        />
      </label>
    </>
  );
}
