import react from '@vitejs/plugin-react';
import { defineConfig, normalizePath, type Plugin, type UserConfig } from 'vite';
import { CONTENT_SECURITY_POLICY } from './cli/content-security-policy.js';
import { collectWorkerLicences, completeLicenceList, LICENCE_FILE } from './scripts/licences.js';
import { NODE_BUILD } from './scripts/node-build.js';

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

/** Loading these layers does nothing by itself, so a bundle need not hold all that their indexes name. */
const LAYERS = ['parser', 'analysis', 'picture'].map((layer) => normalizePath(`${import.meta.dirname}/${layer}/`));
const isInLayer = (id: string): boolean => /\.tsx?$/.test(id) && LAYERS.some((layer) => id.startsWith(layer));
const rolldownOptions = { treeshake: { moduleSideEffects: (id: string) => (isInLayer(id) ? false : undefined) } };

const PAGE_BUILD: UserConfig = {
  base: './',
  plugins: [react(), contentSecurityPolicy, completeLicenceList],
  worker: { format: 'es', rolldownOptions, plugins: () => [collectWorkerLicences()] },
  build: {
    outDir: 'dist/web',
    rolldownOptions,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    license: { fileName: LICENCE_FILE },
  },
};

export default defineConfig(({ mode }) => (mode === 'node' ? NODE_BUILD : PAGE_BUILD));
