// The manual's examples, as an app in TypeScript has them.
import { NavigationContainer, createNavigationContainerRef } from "@react-navigation/native";
import { ClipboardPasteButton } from "expo-clipboard";
import type { NativeIntent } from "expo-router";
import { createTapline, type Link } from "tapline-sdk/expo";
import { createRedirectSystemPath } from "tapline-sdk/expo-router";
import { createLinking } from "tapline-sdk/react-navigation";

const tapline = createTapline({ url: "", key: "", existingUser: async () => true, onError: ({ code }) => code.trim() });
tapline.onLink((link: Link) => link.deepLink?.trim());

interface Level {
  level: number;
}
tapline.track("level_up", { level: 3 } as Level);
// @ts-expect-error
tapline.setConsent("yes");
// @ts-expect-error
tapline.purchase({ revenue: "4.99" });

export const intent: NativeIntent = { redirectSystemPath: createRedirectSystemPath(tapline) };

type Screens = { Home: undefined; Offer: { id: string } };
const config = { screens: { Home: "", Offer: "offers/:id" } };
const navigationRef = createNavigationContainerRef<Screens>();
const linking = createLinking<Screens>(tapline, { prefixes: ["acme://"], config, navigationRef });
// @ts-expect-error
createLinking<Screens>(tapline, { config: { screens: { Unknown: "" } } });

export const app = (
  <NavigationContainer ref={navigationRef} linking={linking}>
    <ClipboardPasteButton onPress={(data) => data.type === "text" && tapline.claimPaste(data.text)} />
  </NavigationContainer>
);
