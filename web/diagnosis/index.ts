export { DiagnosisPane } from './DiagnosisPane.js';
export { PlaceLink } from './links.js';
export { focusDetails } from './use-details-focus.js';
