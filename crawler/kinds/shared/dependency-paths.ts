/** The shortest path from `start` to each key that it reaches, `start` included. The order of `next` breaks ties. */
export function shortestPaths(start: string, next: (key: string) => string[]): Map<string, string[]> {
  const paths = new Map([[start, [start]]]);
  for (const [key, path] of paths) {
    for (const child of next(key)) if (!paths.has(child)) paths.set(child, [...path, child]);
  }
  return paths;
}
