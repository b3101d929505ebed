import { mk } from "./ctx";
mk().store.save(p, JSON.stringify(s)); // SITE
