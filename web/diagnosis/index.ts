export { DiagnosisPane } from './DiagnosisPane.js';
