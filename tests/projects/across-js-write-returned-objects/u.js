import { createContext, useAny, useDescribed, useDisk, useLog } from "./ctx.js";
import { createDisk } from "./disk.js";
createContext().store.save(p, JSON.stringify(s)); // SITE
useDisk().put(p, JSON.stringify(s)); // SITE
createDisk().write(p, JSON.stringify(s)); // SITE
useLog().put(p, JSON.stringify(s));
useDisk.put(p, JSON.stringify(s));
useAny(fakes).put(p, JSON.stringify(s));
useDescribed().put(p, JSON.stringify(s)); // SITE
