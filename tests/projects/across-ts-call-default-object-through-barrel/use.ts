import sh from "./sh";
sh.go("ls"); // SITE

