import type { Ports } from "../api";
export function b(ports: Ports) { return ports.open(); }
