import createClient from "openapi-fetch";
import type { paths } from "./generated.js";

export async function createLink(baseUrl: string, key: string): Promise<string> {
  const client = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const { data, error } = await client.POST("/api/v1/links", {
    body: { slug: "spring", target: "https://shop.example/spring" },
  });
  if (error) throw new Error(error.error.message);
  return data.slug;
}
