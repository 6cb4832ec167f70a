// This is compiled and never run. Each expected error shows that a type is not `any`.
import { TaplineError, createClient, verifyWebhook, type Link, type Schemas, type WebhookEvent } from "tapline-sdk/server";

const tapline = createClient({ url: "https://links.example.com", key: "dtg_…" });

export async function use(request: Request) {
  const link: Link = await tapline.links.create({ target: "https://shop.example" }, { idempotencyKey: "order-17" });
  // @ts-expect-error: a misspelt field
  await tapline.links.create({ traget: "https://shop.example" });
  // @ts-expect-error: a field that no link has
  link.address;
  // @ts-expect-error: not one of the values
  await tapline.links.list({ order: "sideways" });
  // @ts-expect-error: the route does not read one
  await tapline.sdkKeys.create({ name: "Shop" }, { idempotencyKey: "1" });

  for await (const listed of tapline.links.listAll({ limit: 200, tag: ["sale"] })) {
    listed.slug.toUpperCase();
    // @ts-expect-error: a slug is text
    listed.slug.toFixed();
  }
  await tapline.events.create({ events: [{ type: "conversion", revenue: 4.99, currency: "EUR" }] });
  const code: Response = await tapline.links.qr(link.slug, { format: "svg", utm_source: "poster" });
  const report = await tapline.analytics.get({ group_by: ["country"] });

  const event = await verifyWebhook({ body: await request.text(), headers: request.headers, secret: "whsec_…" });
  // @ts-expect-error: no such event
  if (event.event === "link.made") throw new TaplineError("unknown", event.event_id);
  if (event.event === "app.installed") event.data.install_id satisfies string;
  return [code, report];
}

export const everyEventIsTyped = (name: Schemas["Delivery"]["event"]): WebhookEvent["event"] => name;
