import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from '../content-security-policy.js';

export type Route = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;
/** By method and path: `GET /workspace.json`. */
export type Routes = ReadonlyMap<string, Route>;

export function answer(response: ServerResponse, status: number, body: string, type = 'text/plain'): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).end(body);
}

async function run(route: Route, request: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    await route(request, response);
  } catch (error) {
    answer(response, 422, error instanceof Error ? error.message : 'PATH cannot be read.');
  }
}

/** Answers with one of the routes, or else with the built app. */
export function requestHandler(routes: Routes): RequestListener {
  const app = sirv(fileURLToPath(new URL('../web', import.meta.url)), { etag: true });
  return (request, response) => {
    response.setHeader('Content-Security-Policy', `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    // Another site can point its own name at this address, but cannot send this Host.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(request.headers.host ?? ''))
      return answer(response, 403, 'Open this server as localhost.');
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const route = routes.get(`${method} ${request.url}`);
    if (route) void run(route, request, response);
    else if (method === 'GET') app(request, response);
    else answer(response, 405, 'This server only serves files.');
  };
}
