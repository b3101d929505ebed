import type { SpawnOptions } from "child_process";

export interface Options extends SpawnOptions {
  quiet: boolean;
}

export function environment(options: Options) {
  return [options.env, options.stdio, fresh().cwd];
}

function fresh(): Options {
  return { quiet: true };
}

export class Runner {
  constructor(private options: Options) {}

  quiet({ quiet = true, cwd }: Options) {
    return [this.options.stdio, quiet, cwd];
  }
}

