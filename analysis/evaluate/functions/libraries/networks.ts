import ipaddr from 'ipaddr.js';
import { each, fixed, integer, strict, text, type FunctionTable, type Parameter, type Result } from '../signature.js';

interface Network {
  readonly first: bigint;
  readonly prefix: number;
  /** 32 or 128. */
  readonly width: number;
}

const LONGEST_NETWORK = 100;

const sizeOf = ({ width }: Network, prefix: number): bigint => 1n << BigInt(width - prefix);

function parseNetwork(cidr: string): Network | undefined {
  if (cidr.length > LONGEST_NETWORK) return undefined;
  // Terraform reads an octet with a leading zero as decimal.
  const plain = cidr.includes(':') ? cidr : cidr.replace(/\b0+(?=\d)/g, '');
  if (!ipaddr.IPv4.isValidCIDRFourPartDecimal(plain) && !ipaddr.IPv6.isValidCIDR(plain)) return undefined;
  const [address, prefix] = ipaddr.parseCIDR(plain);
  const bytes = address.toByteArray();
  const number = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  const hostBits = BigInt(bytes.length * 8 - prefix);
  return { first: (number >> hostBits) << hostBits, prefix, width: bytes.length * 8 };
}

const network: Parameter<Network> = (value) => parseNetwork(text(value) ?? '');

function print({ width }: Network, number: bigint): string {
  const bytes = Array.from({ length: width / 8 }, (_, i) => Number((number >> BigInt(width - 8 - 8 * i)) & 255n));
  const address = ipaddr.fromByteArray(bytes);
  return address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();
}

function host(range: Network, position: number): Result {
  const size = sizeOf(range, range.prefix);
  const offset = position < 0 ? size + BigInt(position) : BigInt(position);
  return offset >= 0n && offset < size ? print(range, range.first + offset) : undefined;
}

function subnet(range: Network, bits: number, position: number): Result {
  const prefix = range.prefix + bits;
  if (bits < 0 || prefix > range.width || position < 0 || position >= 2 ** bits) return undefined;
  return `${print(range, range.first + BigInt(position) * sizeOf(range, prefix))}/${prefix}`;
}

function subnets(range: Network, extensions: readonly number[]): Result {
  let used = 0n;
  return extensions.map((bits) => {
    if (bits < 1 || range.prefix + bits > range.width) return undefined;
    const size = sizeOf(range, range.prefix + bits);
    const position = (used + size - 1n) / size;
    used = (position + 1n) * size;
    return subnet(range, bits, Number(position));
  });
}

function contains(outer: Network, written: string): Result {
  const inner = parseNetwork(written.includes('/') ? written : `${written}/${written.includes(':') ? 128 : 32}`);
  if (inner?.width !== outer.width) return undefined;
  const offset = inner.first - outer.first;
  return inner.prefix >= outer.prefix && offset >= 0n && offset < sizeOf(outer, outer.prefix);
}

export const FUNCTIONS: FunctionTable = {
  cidrhost: fixed([network, integer], host),
  cidrsubnet: fixed([network, integer, integer], subnet),
  cidrnetmask: fixed([network], ({ width, prefix }) =>
    width === 32 ? ipaddr.IPv4.subnetMaskFromPrefixLength(prefix).toString() : undefined,
  ),
  cidrcontains: fixed([network, text], contains),
  cidrsubnets: strict(([first, ...rest]) => {
    const [range, extensions] = [first && network(first), each(rest, integer)];
    return range && extensions && subnets(range, extensions);
  }),
};
