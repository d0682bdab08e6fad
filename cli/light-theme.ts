import theme from '../picture/theme.css?raw';

/** The light theme comes first in the style sheet. A file is always light, since where it ends up is not known. */
export const lightTheme = (name: string): string => new RegExp(`${name}:([^;]*);`).exec(theme)?.[1] ?? '';
