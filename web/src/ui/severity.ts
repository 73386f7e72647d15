// Errors, as against warnings.

import type { Diagnostic } from "../runtime/protocol.ts";

export const isError = ({ severity }: Diagnostic): boolean => severity === "error";
