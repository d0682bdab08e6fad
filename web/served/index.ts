export { isServedAddress, readDisk, watchDisk, writeDisk, type Disk, type DiskChange } from './disk.js';
