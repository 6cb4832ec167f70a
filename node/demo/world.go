package demo

import (
	"math/rand/v2"

	"tapline/storage"
	"tapline/storage/clicks"
)

// choices are values with their relative weights.
type choices[T any] []struct {
	weight int
	value  T
}

func (c choices[T]) total() (sum int) {
	for i := range c {
		sum += c[i].weight
	}
	return sum
}

func (c choices[T]) pick(chance *rand.Rand) *T {
	i := 0
	for left := chance.IntN(c.total()); left >= c[i].weight; i++ {
		left -= c[i].weight
	}
	return &c[i].value
}

type app struct {
	name, bundle, scheme string
	appleID              int64
}

// A meal planner that sells a subscription, and its smaller sister.
var (
	planner = app{"Orchard", "com.example.orchard", "orchard", 1}
	recipes = app{"Orchard Recipes", "com.example.orchard.recipes", "orchardrecipes", 2}
)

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
