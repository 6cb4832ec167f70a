package links

import (
	"cmp"
	"strconv"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

var (
	nameField    = ui.Field{Name: "name", Label: "Name", Required: true, Half: true}
	websiteField = ui.Field{
		Name: "fallback_url", Label: "Website", Kind: ui.URL, Half: true, Placeholder: "https://example.com",
		Hint: "Stands in for the Destination of a link that has none.",
	}
	bundleField  = ui.Field{Name: "ios_bundle_id", Label: "Bundle id", Half: true, Placeholder: "com.example.app"}
	packageField = ui.Field{Name: "android_package", Label: "Package name", Half: true, Placeholder: "com.example.app"}
	appleField   = ui.Field{
		Name: "ios_store_url", Label: "App Store URL", Kind: ui.URL,
		Placeholder: "https://apps.apple.com/app/id123456789",
	}
	googleField = ui.Field{
		Name: "android_store_url", Label: "Google Play URL", Kind: ui.URL,
		Placeholder: "https://play.google.com/store/apps/details?id=com.example.app",
	}

	ruleLabels = map[string]string{
		attribution.Emulator:            "An emulator",
		attribution.ImpossibleSpeed:     "Under 10 s from tap to launch",
		attribution.ClickInjection:      "A tap after the install began",
		attribution.InstallerMismatch:   "A Play referrer from another installer",
		attribution.SigningCertMismatch: "An unknown signing certificate",
		attribution.InstallVelocityIP:   "Many installs from one address",
		attribution.ClickStormIP:        "Many taps from one address",
		attribution.StaleReferrer:       "An old store referrer",
		attribution.UnverifiedClick:     "A click id that was never issued",
		attribution.StaleClipboard:      "An old pasted link",
		attribution.StaleMeta:           "An old Meta referrer",
		"referral_same_device":          "A referral on the inviter's device",
		"referral_same_network":         "A referral on the inviter's network",
	}
)

func (s *Service) appForm(submit string, app links.App) ui.Form {
	return ui.Form{Submit: submit, Role: ui.Member, Sections: []ui.Section{
		{
			Title: "App", About: "One app covers both platforms. Only its name is required.",
			Fields: []ui.Field{nameField, websiteField},
		},
		{Title: "iOS", About: "With both ids, links open the app directly.", Fields: []ui.Field{
			appleField, bundleField, {Name: "ios_team_id", Label: "Team id", Half: true, Placeholder: "A1B2C3D4E5"},
			{Name: "ios_app_scheme", Label: "URL scheme", Half: true, Placeholder: "myapp"},
		}},
		{
			Title: "Android", About: "With the package name and a fingerprint, links open the app directly.",
			Fields: []ui.Field{
				googleField,
				packageField,
				{Name: "android_app_scheme", Label: "URL scheme", Half: true, Placeholder: "myapp"},
				{
					Name: "android_sha256_fingerprints", Label: "SHA-256 certificate fingerprints",
					Kind: ui.Lines, Placeholder: "14:6D:E9:…",
					Hint: "One on each line. Include the key of Play App Signing.",
				},
			},
		},
		{
			Title: "Other Android stores", About: "A maker's phones go to its own store.", Folded: true,
			Fields: []ui.Field{
				{Name: "huawei_store_url", Label: "Huawei AppGallery URL", Kind: ui.URL, Half: true},
				{Name: "samsung_store_url", Label: "Galaxy Store URL", Kind: ui.URL, Half: true},
				{Name: "xiaomi_store_url", Label: "Xiaomi GetApps URL", Kind: ui.URL, Half: true},
				{Name: "vivo_store_url", Label: "vivo store URL", Kind: ui.URL, Half: true},
			},
		},
		{
			Title: "Preview", About: "What chat apps show of a link that has no preview of its own.", Folded: true,
			Fields: []ui.Field{
				previewSource,
				{Name: "og_title", Label: "Title"},
				{Name: "og_description", Label: "Description", Kind: ui.Paragraph},
				{Name: "og_image_url", Label: "Image URL", Kind: ui.URL, Half: true},
				{Name: "fb_app_id", Label: "Facebook app id", Half: true},
			},
		},
		{
			Title: "On the way to the store", About: "Pages and hand-offs. A link can choose otherwise.", Folded: true,
			Fields: []ui.Field{
				{
					Name: "mobile_interstitial", Label: "Show a page before the store", Kind: ui.Switch,
					Hint: "It has a button that opens the app, and one for the store.",
				},
				{
					Name: "ios_tap_to_store", Label: "On iOS, copy the link before the store", Kind: ui.Switch,
					Hint: "The app can then paste it, which makes the match certain.",
				},
				{Name: "mmp_handoff", Label: "Hand taps to a measurement partner", Kind: ui.Switch},
				{Name: "mmp_pid", Label: "Partner id", Half: true},
			},
		},
		s.attributionSection(), metaSection(app), fraudSection(),
	}}
}

func (s *Service) attributionSection() ui.Section {
	window := func(name, label string, hours int) ui.Field {
		return ui.Field{
			Name: name, Label: label, Kind: ui.Number, Half: true, Placeholder: strconv.Itoa(hours),
			Hint: "Hours, from 1 to 720.",
		}
	}
	usual := s.config.Windows
	return ui.Section{
		Title: "Attribution", About: "How an install is matched to a tap, and for how long.", Folded: true,
		Fields: []ui.Field{
			{
				Name: "probabilistic_match", Label: "Match by fingerprint", Kind: ui.Switch,
				Hint: "By address and device, where no store referrer or pasted link names the tap.",
			},
			{Name: "oem_store_referrers", Label: "Read store referrers from makers' stores", Kind: ui.Switch},
			{
				Name: "read_clipboard_on_install", Label: "Read the pasteboard at first launch",
				Kind: ui.Inherited, Half: true, Placeholder: "When a page copies the link",
			},
			window("low_entropy_window_hours", "Window for a weak fingerprint", usual.LowEntropyHours),
			window("deterministic_window_hours", "Window for a pasted link or Meta", usual.DeterministicHours),
			window("reengagement_window_hours", "Window after a re-open", usual.ReengagementHours),
		},
	}
}

const forgetMetaKey = "forget_meta_key"

func metaSection(app links.App) ui.Section {
	section := ui.Section{
		Title: "Meta ads", About: "With its key, installs from Meta's ads get their campaign, ad set and ad.", Folded: true,
		Fields: []ui.Field{{
			Name: metaKeyField, Label: "Install referrer decryption key", Kind: ui.Password, Autocomplete: "new-password",
			Hint: "In the Android section of your Meta app's basic settings.",
		}},
	}
	if app.SealedMetaKey != nil {
		section.Folded, section.Fields[0].Hint = false, "A key is saved. Leave this empty to keep it."
		section.Fields = append(section.Fields, ui.Field{Name: forgetMetaKey, Label: "Remove the key", Kind: ui.Switch, Aside: true})
	}
	return section
}

func fraudSection() ui.Section {
	field := ui.Field{Name: "fraud_block_rules", Label: "Withhold credit for", Kind: ui.Choices}
	for _, rule := range attribution.BlockableRules {
		field.Options = append(field.Options, ui.Option{Value: rule, Label: cmp.Or(ruleLabels[rule], rule)})
	}
	return ui.Section{
		Title: "Fraud", About: "Every rule flags. Those chosen here also act.", Folded: true, Fields: []ui.Field{field},
	}
}
