import { rows } from "@shop/rows"; // SITE
