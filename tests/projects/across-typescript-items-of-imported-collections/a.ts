import { all } from "./kit";
all[0].put("a.json", x); // SITE
for (const s of all) s.put("a.json", x); // SITE
all.forEach((s) => s.put("a.json", x)); // SITE
