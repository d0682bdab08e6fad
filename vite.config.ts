import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { CONTENT_SECURITY_POLICY } from './cli/content-security-policy.js';

/** Only in the build: the development server needs inline scripts and a socket. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** `--mode node` builds the command and the library, with their dependencies inside. Any other builds the page. */
export default defineConfig(({ mode }) =>
  mode === 'node'
    ? {
        publicDir: false,
        ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
        build: {
          ssr: true,
          target: 'node20',
          outDir: 'dist/node',
          license: { fileName: 'licenses.md' },
          rolldownOptions: {
            input: { unknot: 'cli/main.ts', parser: 'api/parser.ts', analysis: 'api/analysis.ts' },
            output: { chunkFileNames: '[name]-[hash].js' },
          },
        },
      }
    : {
        base: './',
        plugins: [react(), contentSecurityPolicy],
        worker: { format: 'es' },
        build: {
          outDir: 'dist/web',
          assetsInlineLimit: 0,
          chunkSizeWarningLimit: 1500,
          license: { fileName: 'licenses.md' },
        },
      },
);
