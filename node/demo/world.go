package demo

import (
	"math/rand/v2"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/money"
)

// choices are values with their relative weights.
type choices[T any] []struct {
	weight int
	value  T
}

func (c choices[T]) pick(chance *rand.Rand) *T {
	total := 0
	for i := range c {
		total += c[i].weight
	}
	i := 0
	for left := chance.IntN(total); left >= c[i].weight; i++ {
		left -= c[i].weight
	}
	return &c[i].value
}

type app struct{ name, bundle, scheme, appleID string }

var (
	shop    = app{"Orchard", "com.example.orchard", "orchard", "0000000001"}
	recipes = app{"Orchard Recipes", "com.example.orchard.recipes", "orchardrecipes", "0000000002"}
)

// campaign is one link and how it performs.
type campaign struct {
	app                            *app
	slug, label, path              string
	name, source, medium, referrer storage.Text
	installs                       float64      // against the average link
	from, until                    float64      // the part of the history in which it runs
	advocate                       storage.Text // the customer whose referral link it is
}

var campaigns = choices[campaign]{
	{22, campaign{
		app: &shop, slug: "get-the-app", label: "Website banner", path: "home",
		name: "always-on", source: "website", medium: "banner", referrer: "https://shop.example.com",
		installs: 1.2, from: 0, until: 1,
	}},
	{18, campaign{
		app: &shop, slug: "bio", label: "Profile link", path: "home",
		name: "always-on", source: "instagram", medium: "social", referrer: "https://l.instagram.com",
		installs: 0.7, from: 0, until: 1,
	}},
	{30, campaign{
		app: &shop, slug: "harvest-sale", label: "Harvest sale", path: "sale/harvest",
		name: "harvest-sale", source: "facebook", medium: "paid_social", referrer: "https://m.facebook.com",
		installs: 0.9, from: 0.55, until: 0.8,
	}},
	{12, campaign{
		app: &shop, slug: "fruit-box", label: "Weekly fruit box", path: "boxes/fruit",
		name: "fruit-box", source: "google", medium: "cpc", referrer: "https://www.google.com",
		installs: 1.5, from: 0, until: 1,
	}},
	{10, campaign{
		app: &shop, slug: "newsletter", label: "Newsletter", path: "offers",
		name: "newsletter", source: "newsletter", medium: "email",
		installs: 1.1, from: 0, until: 1,
	}},
	{5, campaign{
		app: &shop, slug: "market-poster", label: "Market poster", path: "welcome",
		name: "farmers-market", source: "poster", medium: "qr",
		installs: 1.8, from: 0.2, until: 1,
	}},
	{4, campaign{
		app: &shop, slug: "delivery-card", label: "Card in the box", path: "reorder",
		name: "packaging", source: "box", medium: "qr",
		installs: 1.4, from: 0, until: 1,
	}},
	{16, campaign{
		app: &recipes, slug: "apple-pie", label: "Apple pie video", path: "recipes/apple-pie",
		name: "recipe-videos", source: "tiktok", medium: "social", referrer: "https://www.tiktok.com",
		installs: 0.5, from: 0.3, until: 1,
	}},
	{8, campaign{
		app: &recipes, slug: "meal-plans", label: "Meal plans", path: "plans",
		name: "meal-plans", source: "youtube", medium: "video", referrer: "https://www.youtube.com",
		installs: 0.9, from: 0, until: 1,
	}},
	{7, campaign{
		app: &recipes, slug: "podcast", label: "Podcast offer", path: "plus",
		name: "podcast", source: "podcast", medium: "audio",
		installs: 1.3, from: 0.75, until: 1,
	}},
	{3, invitation("cus_5d1c07e9a2")},
	{2, invitation("cus_b84f3a61c0")},
	{1, invitation("cus_2e97d4f8b5")},
}

type place struct {
	country, region, city, language, zone storage.Text
}

var places = choices[place]{
	{14, place{"US", "New York", "New York", "en-US", "America/New_York"}},
	{10, place{"US", "California", "Los Angeles", "en-US", "America/Los_Angeles"}},
	{5, place{"US", "Illinois", "Chicago", "en-US", "America/Chicago"}},
	{10, place{"DE", "Berlin", "Berlin", "de-DE", "Europe/Berlin"}},
	{6, place{"DE", "Bavaria", "Munich", "de-DE", "Europe/Berlin"}},
	{13, place{"GB", "England", "London", "en-GB", "Europe/London"}},
	{9, place{"FR", "Île-de-France", "Paris", "fr-FR", "Europe/Paris"}},
	{6, place{"NL", "North Holland", "Amsterdam", "nl-NL", "Europe/Amsterdam"}},
	{5, place{"ES", "Madrid", "Madrid", "es-ES", "Europe/Madrid"}},
	{5, place{"BR", "São Paulo", "São Paulo", "pt-BR", "America/Sao_Paulo"}},
	{4, place{"CA", "Ontario", "Toronto", "en-CA", "America/Toronto"}},
	{4, place{"IN", "Karnataka", "Bengaluru", "en-IN", "Asia/Kolkata"}},
	{3, place{"SE", "Stockholm", "Stockholm", "sv-SE", "Europe/Stockholm"}},
	{3, place{"JP", "Tokyo", "Tokyo", "ja-JP", "Asia/Tokyo"}},
	{2, place{"AU", "New South Wales", "Sydney", "en-AU", "Australia/Sydney"}},
}

// carriers are mobile networks by country: its MCC, then their MNCs.
var carriers = map[storage.Text][]storage.Text{
	"US": {"310", "260", "410"}, "DE": {"262", "01", "02", "03"},
	"GB": {"234", "10", "15", "30"}, "FR": {"208", "01", "10"},
}

// device has no os if it cannot install an app.
type device struct {
	os, version, maker, model storage.Text
	agent                     string
}

func iPhone(version, model storage.Text) device {
	return device{clicks.IOS, version + ".1", "Apple", model, "Mozilla/5.0 (iPhone; CPU iPhone OS " + string(version) +
		"_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/" + string(version) +
		".1 Mobile/15E148 Safari/604.1"}
}

func android(version, maker, model storage.Text) device {
	return device{clicks.Android, version, maker, model,
		"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36"}
}

var devices = choices[device]{
	{18, iPhone("18", "iPhone17,3")},
	{15, iPhone("18", "iPhone16,1")},
	{11, iPhone("17", "iPhone14,5")},
	{13, android("15", "samsung", "SM-S921B")},
	{12, android("14", "samsung", "SM-A546B")},
	{9, android("15", "Google", "Pixel 8")},
	{6, android("13", "motorola", "moto g54 5G")},
	{10, device{
		agent: "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36",
	}},
	{4, device{
		agent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15",
	}},
	{2, device{agent: "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0"}},
}

type product struct {
	id, kind storage.Text
	price    money.Amount
}

const cent = money.Unit / 100

var products = choices[product]{
	{5, product{"plus_monthly", "subscription", 499 * cent}},
	{4, product{"fruit_box", "one_time", 1890 * cent}},
	{2, product{"family_box", "one_time", 3450 * cent}},
	{1, product{"plus_yearly", "subscription", 3999 * cent}},
}

var (
	actions = choices[storage.Text]{{6, "view_item"}, {3, "add_to_cart"}, {2, "search"}, {1, "share"}}
	screens = []storage.Text{"Home", "Browse", "Product", "Basket", "Checkout"}
)
