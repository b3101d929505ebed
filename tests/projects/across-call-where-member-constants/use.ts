import all, { URLS, FROZEN, CAST, Host, Hosts, main, local, PICKED } from "./urls";
fetch(URLS.api); // SITE
fetch(URLS.safe);
fetch(URLS.old.api); // SITE
fetch(FROZEN.api); // SITE
fetch(`${CAST.api}/users`); // SITE
fetch(Host.Plain); // SITE
fetch(Host.Safe);
fetch(Hosts.PLAIN); // SITE
fetch(Hosts.SAFE);
fetch(all.api); // SITE
fetch(main);
fetch(local.api);
fetch(PICKED.api); // SITE
