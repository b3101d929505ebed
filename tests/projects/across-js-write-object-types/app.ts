import type { Context, Generic, Services } from "./context";

export function save(context: Context, { all }: Services, state: unknown) {
  context.store.write(JSON.stringify(state)); // SITE
  context.screen?.write(JSON.stringify(state));
  context.out.write(JSON.stringify(state));
  all[0].write(JSON.stringify(state)); // SITE
}

export const keep = (it: Generic<Memory>) => it.store.write(JSON.stringify({}));
