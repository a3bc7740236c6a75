/** What a reader wants of one served tool. Its text is as served, and so is neither safe nor short. */
export interface ToolOutline {
  /** As in the tool's summary, and in the places of flags. */
  name: string;
  description: string;
  parameters: { name: string; type?: string; required: boolean; description: string }[];
}
