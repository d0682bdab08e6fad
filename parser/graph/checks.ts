import type { GraphNode } from './graph.js';

/** The vertex of an apply that comes after every resource, and before the data source of every `check` block. */
export const EXECUTE_CHECKS = '(execute checks)';

/** Whether a data source belongs to a `check` block. */
export const isInCheck = ({ needs }: GraphNode): boolean => needs.some(({ to }) => to.role === 'report');
