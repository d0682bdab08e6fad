import { readdirSync, readFileSync } from 'node:fs';
import { openTable, schemaInTable } from '../analysis/knowledge/schemas/table.js';

const FOLDER = new URL('../analysis/knowledge/schemas/tables/', import.meta.url);
const TABLES = readdirSync(FOLDER).map((name) => openTable(JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'))));

/** Every type of a kind in the bundled tables. */
export const bundledTypes = (kind) => TABLES.flatMap(({ types }) => Object.keys(types[kind]));

export const bundledSchema = (kind, type) => TABLES.map((table) => schemaInTable(table, kind, type)).find(Boolean);

/** Those of the names that the schema does not have. */
export const lacking = (schema, names) => names.filter((name) => !schema.has(name));
