import { z } from "zod";
import { lenient } from "../shared/documents.ts";

const Start = z.object({
  command: z.string().optional(),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
});

const Scalar = z.union([z.string(), z.number(), z.boolean()]);
const Setting = z.object({
  type: z.string(),
  required: z.boolean().optional(),
  default: lenient(z.union([Scalar, z.array(Scalar)])),
  min: lenient(z.number()),
});
export type Setting = z.infer<typeof Setting>;

/** What versions 0.1 to 0.4 of manifest.json share with each other and with the earlier DXT. Its tools are only claims. */
export const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: lenient(z.string()),
  repository: lenient(z.object({ url: z.string().min(1) })),
  server: z.object({
    type: z.enum(["node", "python", "binary", "uv"]),
    entry_point: z.string(),
    mcp_config: Start.extend({ platform_overrides: lenient(z.object({ linux: Start.optional() })) }).optional(),
  }),
  compatibility: lenient(
    z.object({
      platforms: lenient(z.array(z.string())),
      runtimes: lenient(z.object({ python: z.string().optional(), node: z.string().optional() })),
    }),
  ),
  user_config: z.record(z.string(), Setting).optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** The command as the manifest has it for Linux, with its variables still in place. */
export function declaredStart({ server }: Manifest): Required<z.infer<typeof Start>> {
  const { platform_overrides, ...general } = server.mcp_config ?? {};
  const linux = platform_overrides?.linux;
  const env = { ...general.env, ...linux?.env };
  const command = linux?.command ?? general.command;
  if (command) return { command, args: linux?.args ?? general.args ?? [], env };
  const runner = server.type === "node" ? "node" : "python";
  return server.type === "binary"
    ? { command: server.entry_point, args: [], env }
    : { command: runner, args: [server.entry_point], env };
}
