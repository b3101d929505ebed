import { io, page, pretty } from "./util";
export async function publish(data: string, view: string, report: object) {
  await io.save(data, pretty(report)); // SITE
  await io.save(view, page(report));
}
