export { DiagnosisPane } from './DiagnosisPane.js';
export { focusDetails } from './use-details-focus.js';
