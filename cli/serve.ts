import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import { InputError } from '../parser/index.js';
import { folderRoutes, requestHandler } from './server/index.js';

/** A fixed port keeps the origin, and with it the draft, from one run to the next. */
const USUAL_PORT = 4680;
const LOOPBACK = '127.0.0.1';

async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}

export async function serve(path: string | undefined, flags: { port?: number; open: boolean }): Promise<void> {
  if (path === '-') throw new InputError('The app cannot load standard input. Use `unknot check -`, or give a file.');
  const secret = randomBytes(16).toString('hex');
  const server = createServer(requestHandler(path === undefined ? new Map() : await folderRoutes(path, secret)));
  const isListening =
    (await listen(server, flags.port ?? USUAL_PORT)) || (flags.port === undefined && (await listen(server, 0)));
  if (!isListening) throw new InputError(`Port ${flags.port ?? 0} is in use. Choose another with --port.`);
  // A browser sends no fragment anywhere, so the secret stays with whoever can read this line.
  const fragment = path === undefined ? '' : `#workspace=${secret}`;
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${fragment}`;
  console.log(`Unknot is at ${url}\nPress Ctrl+C to stop.`);
  if (flags.open)
    await open(url).then(
      (browser) => browser.on('error', () => undefined),
      () => console.error('No browser could be opened. Open the address yourself.'),
    );
}
