import type { MDXInstance } from "astro";
import { z } from "zod";

const Guide = z.object({ title: z.string(), description: z.string() });
const Release = Guide.extend({
  version: z.int(),
  date: z.coerce.date().transform((date) => date.toISOString().slice(0, 10)),
});

type Modules = Record<string, MDXInstance<Record<string, unknown>>>;

// Imported directly, because syncing content collections would add seconds to the smallest build.
function documents<Schema extends z.ZodObject>(modules: Modules, schema: Schema) {
  return Object.entries(modules).map(([path, { frontmatter, Content }]) => {
    const parsed = schema.safeParse(frontmatter);
    if (!parsed.success) throw new Error(`${path.slice(1)}: bad front matter\n${z.prettifyError(parsed.error)}`);
    const [, folder, id = ""] = path.replace(/\.mdx$/, "").split("/");
    return { ...parsed.data, id, path: `${folder}/${id}/`, Content };
  });
}

export const guides = documents(import.meta.glob("/guides/*.mdx", { eager: true }), Guide);

/** Newest first. */
export const changelog = documents(import.meta.glob("/changelog/*.mdx", { eager: true }), Release).sort(
  (a, b) => b.version - a.version || b.date.localeCompare(a.date),
);
