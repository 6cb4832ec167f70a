import assert from "node:assert/strict";
import { test } from "node:test";

import { startCluster } from "./cluster.js";
import { openShop } from "./phone/shop.js";

test("a first launch and purchases during an election each count once, with no help from the app", async () => {
  const cluster = await startCluster({ size: 3 });
  const shop = await openShop(cluster);
  const [newcomer, regular] = [shop.phone("android"), shop.phone("ios")];
  await shop.tap(newcomer);
  await cluster.settle();
  const primary = await cluster.primary();
  const survivor = { options: { url: cluster.urls.find((url) => url !== primary) } };
  const apps = [await newcomer.launch(survivor), await regular.launch(survivor)];
  await apps[1].settle();

  await cluster.killPrimary();
  const buy = ({ tapline }) => tapline.purchase({ revenue: 5 }); // with no transaction id, only the event's own dedupes
  await Promise.all(apps.map((app) => app.run(buy)));
  const stored = ({ requests }) => requests.some(({ route, status }) => route === "events" && status === 200);
  await Promise.all(apps.map((app) => app.until(stored)));

  assert.deepEqual((await apps[0].look()).screens, ["offers/spring"]);
  assert.equal((await shop.rows("app_installs", "id")).length, 2);
  const events = await shop.rows("events", "matched_slug");
  assert.deepEqual(events.map((row) => row.matched_slug).sort(), [null, "spring"]);
});
