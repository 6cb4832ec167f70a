// One run of an app, as a process. It runs the functions that phone.js sends it.
import { registerHooks } from "node:module";
import { URL, URLSearchParams } from "whatwg-url-minimum";

import { device, modules, seen, system } from "./modules.js";
import { requests } from "./network.js";

Object.assign(globalThis, { URL, URLSearchParams }); // those that Expo gives Hermes
globalThis.mockedModules = modules;
registerHooks({
  resolve: (name, context, next) =>
    name in modules ? { url: `mock:${name}`, shortCircuit: true } : next(name, context),
  load(url, context, next) {
    if (!url.startsWith("mock:")) return next(url, context);
    const name = url.slice("mock:".length);
    const source = `export const { ${Object.keys(modules[name])} } = mockedModules[${JSON.stringify(name)}];`;
    return { format: "module", source, shortCircuit: true };
  },
});

const trueNow = Date.now;
Date.now = () => trueNow() + (device.clockError ?? 0);

const { createTapline } = await import("tapline-sdk/expo");
const { createRedirectSystemPath } = await import("tapline-sdk/expo-router");
const { createLinking } = await import("tapline-sdk/react-navigation");

const links = [];
const errors = [];
const options = { ...device.options, onError: ({ code }) => errors.push(code) };
if (device.existingUserFails) options.existingUser = () => Promise.reject(new Error("The app's storage is locked"));
const app = {
  createTapline,
  createRedirectSystemPath,
  createLinking,
  options,
  device,
  system,
  seen,
  requests,
  links,
  errors,
};

process.on("disconnect", () => process.exit());
process.on("message", async ({ id, source, args }) => {
  if (!app.tapline) {
    app.tapline = createTapline(options);
    if (device.listens !== false) app.tapline.onLink((link) => links.push(link));
  }
  try {
    const { default: action } = await import(`data:text/javascript,export default ${encodeURIComponent(source)}`);
    process.send({ id, result: await action(app, ...args) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
