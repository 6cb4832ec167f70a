// Expo looks for a package's config plugin under this name.
export { withTapline as default } from "./plugin/index.js";
