import { exec } from "child_process";
export default { go: exec };
