export { anthropic } from "./anthropic.ts";
export { aws } from "./aws.ts";
export { type AwsPlugin, type AwsPluginOptions, createAwsPlugin } from "./aws-plugin.ts";
export { github } from "./github.ts";
export { google } from "./google.ts";
export { wrapGoogleFetch } from "./google-fetch.ts";
export { openai } from "./openai.ts";
export type { Preset } from "./preset.ts";
export { shopify } from "./shopify.ts";
