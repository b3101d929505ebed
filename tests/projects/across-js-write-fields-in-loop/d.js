export class Job { constructor(path, flag) { this.path = path; this.flag = flag; } }
