import dayjs from "dayjs";

const started = Date.now();

export function reads(job) {
  const { now } = Date;
  job.at = new Date; // SITE
  job.stamp = now(); // SITE
  job.day = dayjs().format(); // SITE
  job.created = job.created ?? new Date(); // SITE
  return [new Date(job.at), Date.parse(job.at), dayjs(job.at), performance.now(), job.clock.now()];
}
export const due = (job, now = new Date()) => job.at < now;
export const dueWith = (job, { now = Date.now(), clock = () => new Date() } = {}) => job.at < now;
export const dueOr = (job, now, options) => job.at < (now ?? Date.now()) + (options.now || Date.now());
export const injected = (Date) => Date.now();
export class Spreads {
  update() {
    this.jobs = this.jobs.map((job) => (job.done ? { ...job, a: 1 } : { ...job, b: 2 }));
    this.jobs = this.jobs.map((job) => (job.done ? { ...job, c: 3 } : { ...job, d: 4 }));
    return this.jobs.map((job) => job.clock.now());
  }
}
