export { isServedAddress, readDisk, watchDisk, writeDisk, type Disk } from './disk.js';
