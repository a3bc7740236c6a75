import { overview } from "../lib/site-data.ts";
import { directoryOrder } from "./order.ts";

/** The whole directory in its default order, for the paged lists that need no JavaScript. */
export const matches = directoryOrder(overview.entries);

export const directoryPath = (page: number) => (page === 1 ? "servers/" : `directory/${page}/`);
