export class Out { constructor(file, flag, fresh) { this.file = file; this.flag = fresh ? "w" : flag; } }
export class Dest { constructor(draft, final) { this.path = final ?? draft; } }
