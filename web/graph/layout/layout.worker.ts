import { expose } from 'comlink';
import { layOut } from './lay-out.js';

const api = { ping: (): void => undefined, layOut };

export type LayoutApi = typeof api;

expose(api);
